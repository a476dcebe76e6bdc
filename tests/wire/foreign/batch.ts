import { Bits, nearest, round, times, width } from './bits.ts';
import { clamp, quantize, readValue, struct, valueOf } from './fields.ts';
import { heightAt } from './ground.ts';
import type { Ground, Kind, NumberType, Schema, Type } from './schema.ts';

export type Components = Record<string, unknown>;

export interface Update {
  type: 'update';
  detail: number;
  handle: number;
  id: number;
  kind: string;
  isBare: boolean;
  isAtRest: boolean;
  position: object;
  components: Components;
}

export type Item =
  | Update
  | { type: 'own'; tick: number; inputTick: number; slackMs: number; missedInputs: number; components: Components }
  | { type: 'despawn' | 'demotion'; handle: number }
  | { type: 'event'; name: string; tick: number; data: unknown };

export interface Batch {
  tick: number;
  view: number;
  items: Item[];
}

/** What a client knows beside the bytes. */
export interface Known {
  nearTick: number;
  ground?: Ground;
  handles?: Record<number, number>;
}

/** What a context or a page says of its entities. `spans` has x, z, and y unless they are grounded. */
interface Frame {
  kind: Kind;
  detail: number;
  spans: { axis: NumberType; start: number; size: number }[];
}

const axesOf = (kind: Kind): NumberType[] => (kind.components[0].fields[0] as { members: NumberType[] }).members;
export const playerOf = (schema: Schema): Kind => schema.kinds.find(({ name }) => name === 'player')!;

function withEntities(type: Type, value: unknown, idOf: (sent: number) => unknown): unknown {
  if (type.type === 'entity') return value === null ? null : idOf(value as number);
  if (type.type === 'array') return (value as unknown[]).map((item) => withEntities(type.item, item, idOf));
  if (type.type !== 'struct') return value;
  return Object.fromEntries(
    type.members.map((it) => [it.name, withEntities(it, (value as Components)[it.name], idOf)]),
  );
}

export function readBatch(schema: Schema, bytes: Uint8Array, { nearTick, ground, handles = {} }: Known): Batch {
  const bits = new Bits(bytes);
  const player = playerOf(schema);
  const tick = nearest(bits.take(24), 24, nearTick);
  const view = bits.take(8);
  const handleBits = bits.take(5);
  const origin = axesOf(player).map((axis) => readValue(bits, axis, 3));
  const items: Item[] = [];
  let context: (Frame & { order: number }) | undefined;
  let last = -1;

  const readKind = (): Kind => schema.kinds[bits.take(width(schema.kinds.length - 1))];
  const readSentAxes = (): number[] => (bits.flag() ? [0, 2] : [0, 2, 1]);

  function position({ kind, detail, spans }: Frame): object {
    const [x, z, y] = spans.map(({ axis, start, size }) => {
      return valueOf(axis, [clamp(axis, (start + bits.take(size)) * axis.codes[detail].ratio)]) as number;
    });
    const upward = axesOf(kind)[1];
    return { x, y: y ?? valueOf(upward, quantize(upward, heightAt(ground, x, z))), z };
  }

  function components(kind: Kind, mask: number, detail: number): Components {
    const found: Components = {};
    for (const [index, { name, fields }] of kind.components.entries())
      if (mask & (1 << index))
        found[name] = readValue(bits, struct(index === 0 && detail > 0 ? fields.slice(1) : fields), detail);
    return found;
  }

  function update(
    { kind, detail }: Frame,
    mask: number,
    rest: Omit<Update, 'type' | 'kind' | 'detail' | 'components'>,
  ): void {
    items.push({ type: 'update', kind: kind.name, detail, ...rest, components: components(kind, mask, detail) });
  }

  function own(): void {
    const [missedInputs, isTimed, isLate] = [bits.take(12), bits.flag(), bits.flag()];
    const [inputTick, slackMs] = isTimed ? [nearest(bits.take(10), 10, tick), bits.take(12) - 2047] : [0, 0];
    const head = { tick: tick - (isLate ? bits.varuint() : 0), inputTick, slackMs, missedInputs };
    items.push({ type: 'own', ...head, components: components(player, bits.take(player.counts[0]), 0) });
  }

  function openContext(): void {
    const [detail, kind, sent, window] = [1 + bits.take(1), readKind(), readSentAxes(), bits.take(5) + 1];
    const spans = sent.map((i) => {
      const axis = axesOf(kind)[i];
      const code = axis.codes[detail];
      if (window >= code.bits) return { axis, start: code.low, size: code.bits };
      return { axis, start: round(quantize(axis, origin[i])[0] / code.ratio) - 2 ** (window - 1), size: window };
    });
    context = { kind, detail, spans, order: bits.take(4) };
  }

  function record(head: number): void {
    const { kind, detail, order } = context!;
    let n = 0;
    while (!bits.flag()) n++;
    last = (last + 1 + 2 ** (order + n) - 2 ** order + bits.take(order + n)) % 2 ** handleBits;
    const at = position(context!);
    const mask = [0, 1, kind.tiers[detail - 1].pairMask][head] ?? bits.take(kind.counts[detail]);
    const id = head === 3 && bits.flag() ? bits.varuint() : 0;
    update(context!, mask, { handle: last, id, isBare: false, isAtRest: false, position: at });
  }

  function page(): void {
    const [form, chunk, membership] = [bits.take(2), bits.take(Math.max(0, handleBits - 5)), bits.take(2)];
    const members =
      membership === 1 ? [bits.take(5)] : times(32, (i) => i).filter(() => membership === 0 || bits.flag());
    const kind = readKind();
    const spans = readSentAxes().map((i) => {
      const axis = axesOf(kind)[i];
      const code = axis.codes[3];
      return {
        axis,
        start: code.low + bits.take(code.bits),
        size: members.length > 1 ? bits.take(width(code.bits)) : 0,
      };
    });
    const [frame, isBare] = [{ kind, detail: 3, spans }, form === 0];
    let [id, step] = [0, 0];
    for (const index of members) {
      if (form === 2 && !bits.flag()) step = bits.flag() ? -bits.varuint() : bits.varuint();
      id += step;
      const head = { handle: 32 * chunk + index, id, isBare, isAtRest: !isBare && bits.flag() };
      update(frame, isBare ? 1 : 2 ** kind.counts[3] - 1, { ...head, position: position(frame) });
    }
  }

  function event(): void {
    const { name, fields } = schema.events[bits.take(width(schema.events.length - 1))];
    const [isByHandle, ticksAgo] = [bits.flag(), bits.flag() ? bits.take(4) : 0];
    let isKnown = true;
    const data = withEntities(struct(fields), readValue(bits, struct(fields)), (sent) => {
      isKnown &&= !isByHandle || sent - 1 in handles;
      return isByHandle ? handles[sent - 1] : sent;
    });
    if (isKnown) items.push({ type: 'event', name, tick: tick - ticksAgo, data });
  }

  for (;;) {
    const head = bits.take(2);
    const item = head === 3 ? bits.take(3) : 0;
    if (item === 5) break;
    if (item === 3 || item === 4)
      items.push({ type: item === 3 ? 'despawn' : 'demotion', handle: bits.take(handleBits) });
    else [record, openContext, own][item](head);
  }
  while (bits.more()) {
    const [head, item] = [bits.take(2), bits.take(3)];
    if (head !== 3 || item < 6) throw new Error('only events and pages follow the end');
    [event, page][item - 6]();
  }
  return { tick, view, items };
}
