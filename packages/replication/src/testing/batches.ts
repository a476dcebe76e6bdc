// Writes and reads whole batches as plain values. Tests and the wire's vectors reach the writers and the reader through here.
import { Detail, lanesOfJson, loadWide, storeWide } from '@fraynet/schema';
import type { EntityId, Field, GameLayout, KindLayout, Vec3 } from '@fraynet/schema';
import { CHUNK_BITS, CHUNK_SIZE, Item, PageForm, type InputFeedback } from '../batch/format.ts';
import { ItemWriter } from '../batch/item-writer.ts';
import { KindCodec, Pose } from '../batch/kind-codec.ts';
import { BatchReader, type BatchVisitor } from '../batch/reader.ts';
import { RecordBodies } from '../batch/record-bodies.ts';
import { BatchWriter } from '../batch/writer.ts';

/** Rows start here and not at 0, which catches a writer that forgets its base. */
const BASE = 2;

type Components = Record<string, unknown>;

/** As on the wire, the anchor among its `components` stands for that component's other fields. */
export interface Placed {
  handle: number;
  id?: EntityId;
  position: Vec3;
  components?: Components;
}

type GivenRecord = Placed & {
  type: 'record';
  tier: 'near' | 'mid';
  kind: string;
  windowM: number;
  gapOrder: number;
  /** The record is left out if the batch would grow beyond this. */
  maxBytes?: number;
};
type GivenPage = {
  type: 'page';
  form: keyof typeof PageForm;
  kind: string;
  members: (Placed & { isAtRest?: boolean })[];
};
type GivenEvent = { type: 'event'; name: string; tick: number; data: unknown; isByHandle?: boolean };
type ViewersItem =
  | ({ type: 'own'; components: Components } & InputFeedback)
  | { type: 'despawn' | 'demotion'; handle: number }
  | GivenRecord;

export interface GivenBatch {
  tick: number;
  view: number;
  handleBits: number;
  origin: Vec3;
  items: (ViewersItem | GivenEvent | GivenPage)[];
}

/** By handle, the entities that the viewer knows. */
export type Handles = Readonly<Record<number, EntityId | undefined>>;

export function lanesOf(field: Field | undefined, json: unknown): Int32Array {
  // Some cases are out of range on purpose, to show where a value stops.
  return lanesOfJson(field, json, '', ({ path, problem }) => {
    if (problem === undefined) throw new Error(`${JSON.stringify(json)} has no field ${path}`);
  });
}

export function componentsOf(kind: KindLayout, mask: number, lanes: Int32Array): Components {
  const given = kind.components.filter(({ index }) => mask & (1 << index));
  return Object.fromEntries(given.map(({ name, struct, at }) => [name, struct.load(lanes, at)]));
}

function maskOf(kind: KindLayout, components: Components): number {
  return kind.components.reduce((mask, { name, index }) => mask | (Number(name in components) << index), 0);
}

function rowOf(kind: KindLayout, components: Components = {}, position?: Vec3): Int32Array {
  const { name } = kind.components[0];
  const placed = position ? { ...components, [name]: { ...(components[name] as object), position } } : components;
  return Int32Array.of(...Array<number>(BASE).fill(-1), ...lanesOf(kind.struct, placed));
}

function bytesOf(view: DataView, length: number): number[] {
  return [...new Uint8Array(view.buffer, view.byteOffset, length)];
}

/** Events and pages go after the other items. */
export function writeBatch(layout: GameLayout, given: GivenBatch, handles: Handles = {}): Uint8Array {
  const { tick, view, handleBits, origin, items } = given;
  const { player } = layout;
  const writer = Object.assign(new BatchWriter(layout), { handleBits });
  const itemWriter = Object.assign(new ItemWriter(layout), { handleBits });
  const bodies = new RecordBodies();
  const codecs = new Map<string, KindCodec>();

  function record(item: GivenRecord): void {
    const { tier, handle, id = 0, position, components = {}, windowM, gapOrder, maxBytes = Infinity } = item;
    const kind = layout.kinds.named(item.kind);
    const codec = codecs.get(tier + kind.name) ?? new KindCodec(layout, kind, Detail[tier]);
    codecs.set(tier + kind.name, codec);
    const [row, pose] = [rowOf(kind, components, position), new Pose()];
    codec.locate(row, BASE, pose);
    const body = bodies.add(codec, id, maskOf(kind, components), row, BASE);
    writer.record(handle, codec, pose, { windowCm: 100 * windowM, gapOrder }, bodies.words, body, maxBytes);
  }

  function page({ form, kind: name, members }: GivenPage): number {
    const kind = layout.kinds.named(name);
    const at = Object.fromEntries(members.map((member) => [member.handle, member]));
    const bits = members.reduce((mask, { handle }) => mask | (1 << (handle % CHUNK_SIZE)), 0);
    return itemWriter.page(PageForm[form], members[0].handle >> CHUNK_BITS, bits, kind, {
      idOf: (handle) => at[handle].id ?? 0,
      isAtRest: (handle) => at[handle].isAtRest ?? false,
      rowOf: (handle) => ({ lanes: rowOf(kind, at[handle].components, at[handle].position), base: BASE }),
    });
  }

  function event({ name, tick: eventTick, data, isByHandle = false }: GivenEvent): number {
    const named = layout.events.named(name);
    const lanes = lanesOf(named.payload.field, data);
    for (const at of isByHandle ? named.payload.references : []) {
      const found = Object.entries(handles).find(([, id]) => id === loadWide(lanes, at));
      if (found) storeWide(Number(found[0]) + 1, lanes, at);
    }
    return itemWriter.event(named, tick - eventTick, isByHandle, lanes);
  }

  const shared: number[] = [];
  writer.begin(tick, view, rowOf(player, {}, origin), BASE);
  for (const item of items) {
    if (item.type === 'record') record(item);
    else if (item.type === 'own')
      writer.own(item, maskOf(player, item.components), rowOf(player, item.components), BASE);
    else if (item.type === 'event' || item.type === 'page') {
      const length = item.type === 'page' ? page(item) : event(item);
      shared.push(...bytesOf(itemWriter.view, length));
    } else writer.notice(Item[item.type], item.handle);
  }
  const length = writer.end();
  return Uint8Array.of(...writer.out.bytes.subarray(0, length), ...shared);
}

/** Each record, and each member of a page, comes back as an `update`. */
export function readBatch(
  layout: GameLayout,
  bytes: Uint8Array,
  nearTick: number,
  handles: Handles = {},
): { tick: number; view: number; items: object[] } {
  const reader = new BatchReader(layout);
  const items: object[] = [];
  const visitor: BatchVisitor = {
    own: (feedback, mask, lanes) =>
      items.push({ type: 'own', ...feedback, components: componentsOf(layout.player, mask, lanes) }),
    entityUpdate({ lanes, mask, kind, ...rest }) {
      const { name, struct } = kind.components[0];
      const { position, ...tail } = struct.load(lanes, 0) as Components;
      const components = componentsOf(kind, mask, lanes);
      if (name in components) components[name] = tail;
      items.push({ type: 'update', ...rest, kind: kind.name, position, components });
    },
    despawn: (handle) => items.push({ type: 'despawn', handle }),
    demote: (handle) => items.push({ type: 'demotion', handle }),
    event: ({ name }, tick, data) => items.push({ type: 'event', name, tick, data }),
    entityAt: (handle) => handles[handle],
  };
  // The bytes around it catch a reader that strays.
  reader.open(Uint8Array.of(0xff, ...bytes, 0xff), 1, bytes.length + 1, nearTick);
  while (reader.next(visitor));
  return { tick: reader.tick, view: reader.view, items };
}
