// Checks that a game's shared code is deterministic. Each call of `step` and `simulate` in a zone is logged with all
// that it read and wrote. The check makes each call again on copies, as a client does after a correction.
import { fail } from 'node:assert';
import { inspect, isDeepStrictEqual } from 'node:util';
import {
  isRecord,
  layoutOf,
  withSharedCode,
  type EntityId,
  type Game,
  type KindLayout,
  type Vec3,
} from '@fraynet/schema';
import type { RegionState } from '@fraynet/zone';

/** Past this, the oldest calls are let go. */
const MAX_LOG_BYTES = 64 * 1024 * 1024;
/** Roughly what V8 takes for a logged call, for each entity in it, and for an array or an event beyond its contents. */
const OVERHEAD_BYTES = { call: 800, entity: 200, array: 200, event: 200 };
const NUMBER_BYTES = 8;

interface Named {
  readonly id: EntityId;
  readonly kind: string;
}

/** A `Scene`, with the game's own types erased. */
interface ErasedScene {
  readonly tick: number;
  all(kind: string): Named[];
  within(centre: Vec3, radiusM: number, kind?: string): Named[];
  owns(entity: Named): boolean;
  emit(name: string, entity: Named, data?: unknown): void;
}

type SharedCode = (scene: object, player?: object) => unknown;

/** An entity's lanes, by component. Snapshots share the components that have not changed between them. */
type Snapshot = readonly Int32Array[];

interface LoggedCall {
  readonly name: string;
  readonly code: SharedCode;
  readonly tick: number;
  readonly playerId: EntityId | undefined;
  readonly touched: Map<
    EntityId,
    { entity: Named; kind: KindLayout; isOwned: boolean; before: Snapshot; after: Snapshot }
  >;
  /** What each query of the scene found, in order. */
  readonly found: EntityId[][];
  readonly events: object[];
  /** The memory that it added to the log. */
  bytes: number;
}

export class StepLog {
  readonly #running: () => RegionState | undefined;
  /** Oldest first. */
  readonly #calls = new Set<LoggedCall>();
  /** A new iterator would have to step over every call that has been let go. This one is never run to its end. */
  readonly #oldest = this.#calls.values();
  readonly #lastSnapshots = new WeakMap<Named, Snapshot>();
  #bytes = 0;

  /** `running` gives the region that is in its tick. */
  constructor(running: () => RegionState | undefined) {
    this.#running = running;
  }

  /** The game for the zones to run. */
  watch<G extends Game>(game: G): G {
    const { step, simulate } = layoutOf(game);
    return withSharedCode(game, {
      step: (player, input, dt, scene) => {
        const kept = structuredClone(input);
        return this.#log(
          'step',
          (seen, who = player) => step(who, kept, dt, seen),
          scene as ErasedScene,
          player as Named,
        );
      },
      simulate: simulate && ((scene, dt) => this.#log('simulate', (seen) => simulate(seen, dt), scene as ErasedScene)),
    });
  }

  /** Throws, naming the field, if any call does something else the second time. */
  check(): void {
    if (this.#calls.size === 0) throw new Error('no step has run yet; join a player, give it input, and run first');
    // Backwards, so that state outside the arguments is not what it was the first time.
    [...this.#calls].reverse().forEach((call, index) => withOtherClocksAndLuck(index, () => repeat(call)));
  }

  #log(name: string, code: SharedCode, scene: ErasedScene, player?: Named): unknown {
    const state = this.#running();
    if (!state) return code(scene, player);
    const { tick } = scene;
    const call: LoggedCall = {
      name,
      code,
      tick,
      playerId: player?.id,
      touched: new Map(),
      found: [],
      events: [],
      bytes: OVERHEAD_BYTES.call,
    };
    const touch = (entity: Named): EntityId => {
      if (call.touched.has(entity.id)) return entity.id;
      const [kind, before] = [state.layout.kinds.named(entity.kind), this.#snapshot(call, state, entity)];
      call.touched.set(entity.id, { entity, kind, isOwned: scene.owns(entity), before, after: before });
      return entity.id;
    };
    const touchAll = (entities: Named[]): Named[] => {
      call.found.push(entities.map(touch));
      call.bytes += OVERHEAD_BYTES.array + NUMBER_BYTES * entities.length;
      return entities;
    };
    const watched: ErasedScene = {
      tick,
      all: (kind) => touchAll(scene.all(kind)),
      within: (centre, radiusM, kind) => touchAll(scene.within(centre, radiusM, kind)),
      owns: (entity) => scene.owns(entity),
      emit: (event, entity, data) => {
        scene.emit(event, entity, data);
        call.events.push(eventOf(event, entity, data));
        call.bytes += OVERHEAD_BYTES.event + contentBytes(data);
      },
    };
    if (player) touch(player);
    const result = code(watched, player);
    for (const touched of call.touched.values()) touched.after = this.#snapshot(call, state, touched.entity);
    this.#keep(call);
    return result;
  }

  #keep(call: LoggedCall): void {
    this.#calls.add(call);
    this.#bytes += call.bytes;
    while (this.#bytes > MAX_LOG_BYTES && this.#calls.size > 1) {
      const oldest = this.#oldest.next().value ?? fail('the log has lost its oldest call');
      this.#calls.delete(oldest);
      this.#bytes -= oldest.bytes;
    }
  }

  #snapshot(call: LoggedCall, { entities: { store } }: RegionState, entity: Named): Snapshot {
    const slot = store.slotOf(entity.id);
    if (slot === undefined) throw new Error(`entity ${entity.id} has gone during a step`);
    const last = this.#lastSnapshots.get(entity);
    const snapshot = store.kindAt(slot).components.map(({ at, struct }, index) => {
      const lanes = store
        .lanesAt(slot)
        .subarray(store.bases[slot] + at)
        .subarray(0, struct.laneCount);
      if (last && isDeepStrictEqual(last[index], lanes)) return last[index];
      call.bytes += OVERHEAD_BYTES.array + lanes.byteLength;
      return lanes.slice();
    });
    call.bytes += OVERHEAD_BYTES.entity;
    this.#lastSnapshots.set(entity, snapshot);
    return snapshot;
  }
}

/** Makes the call again on copies, and throws if it does anything else. */
function repeat(call: LoggedCall): void {
  const copies = [...call.touched].map(([id, { kind, before, after }]) => {
    const row = { lanes: lanesOf(kind, before), base: 0, touch: () => undefined };
    return { kind, after, row, entity: { id, kind: kind.name, ...kind.views(row, kind.components.length) } };
  });
  const byId = new Map<EntityId | undefined, Named>(copies.map(({ entity }) => [entity.id, entity]));
  const found = [...call.found];
  const query = (): Named[] => (found.shift() ?? []).flatMap((id) => byId.get(id) ?? []);
  const events: object[] = [];
  const scene: ErasedScene = {
    tick: call.tick,
    all: query,
    within: query,
    owns: ({ id }) => call.touched.get(id)?.isOwned ?? false,
    emit: (name, entity, data) => void events.push(eventOf(name, entity, data)),
  };
  call.code(scene, byId.get(call.playerId));
  for (const { kind, after, row } of copies) {
    const first = lanesOf(kind, after);
    if (!isDeepStrictEqual(first, row.lanes))
      compare(call, kind.name, kind.struct.load(first, 0), kind.struct.load(row.lanes, 0));
  }
  for (let i = 0; i < Math.max(events.length, call.events.length); i++)
    compare(call, 'events', call.events.at(i) ?? {}, events.at(i) ?? {});
}

function compare(call: LoggedCall, path: string, first: unknown, again: unknown): void {
  if (isDeepStrictEqual(first, again)) return;
  if (isRecord(first) && isRecord(again))
    for (const key of Object.keys({ ...first, ...again })) compare(call, `${path}.${key}`, first[key], again[key]);
  throw new Error(
    `${call.name} is not deterministic: in tick ${call.tick}, ${path} was ${inspect(first)}, and from the same ` +
      `arguments it is now ${inspect(again)}; keep state in components, and use no Math.random or clock`,
  );
}

function lanesOf(kind: KindLayout, snapshot: Snapshot): Int32Array {
  const lanes = new Int32Array(kind.struct.laneCount);
  kind.components.forEach(({ at }, index) => lanes.set(snapshot[index], at));
  return lanes;
}

function eventOf(name: string, { id }: Named, data: unknown): object {
  return { [name]: { entity: id, data: structuredClone(data) } };
}

/** Roughly how much a value holds, beyond the objects that hold it. */
function contentBytes(value: unknown): number {
  if (typeof value === 'string' || value instanceof Uint8Array) return value.length;
  if (typeof value !== 'object' || value === null) return NUMBER_BYTES;
  return Object.values(value).reduce((sum: number, part) => sum + contentBytes(part), 0);
}

/** `Math.random` gives one of its extremes, and the clocks are an hour on, so that even a rare or slow dependence shows. */
function withOtherClocksAndLuck(index: number, run: () => void): void {
  const laterMs = 3_600_777 + 137 * index;
  const fakes = [
    [Math, 'random', index % 2 === 0 ? 0 : 1 - Number.EPSILON],
    [Date, 'now', Date.now() + laterMs],
    [performance, 'now', performance.now() + laterMs],
  ] as const;
  const real = fakes.map(([owner, key]): unknown => Reflect.get(owner, key));
  for (const [owner, key, value] of fakes) Reflect.set(owner, key, () => value);
  try {
    run();
  } finally {
    fakes.forEach(([owner, key], i) => Reflect.set(owner, key, real[i]));
  }
}
