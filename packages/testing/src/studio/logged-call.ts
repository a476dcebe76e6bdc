import { inspect, isDeepStrictEqual } from 'node:util';
import { isRecord, type EntityId, type KindLayout, type Vec3 } from '@fraynet/schema';
import type { RegionState } from '@fraynet/zone';

interface Named {
  readonly id: EntityId;
  readonly kind: string;
}

/** A `Scene`, with the game's own types erased. */
export interface ErasedScene {
  readonly tick: number;
  all(kind: string): Named[];
  within(centre: Vec3, radiusM: number, kind?: string): Named[];
  owns(entity: Named): boolean;
  emit(name: string, entity: Named, data?: unknown): void;
}

export type SharedCode = (scene: object, player?: object) => unknown;

interface Touched {
  readonly kind: KindLayout;
  readonly isOwned: boolean;
  readonly before: Int32Array;
  after?: Int32Array;
}

/** One call of shared code: all that it was given, and all that it did. */
export class LoggedCall {
  readonly #name: string;
  readonly #code: SharedCode;
  readonly #tick: number;
  readonly #touched = new Map<EntityId, Touched>();
  /** What each query of the scene found, in order. */
  readonly #found: EntityId[][] = [];
  readonly #events: object[] = [];
  #playerId: EntityId | undefined;

  constructor(name: string, code: SharedCode, tick: number) {
    this.#name = name;
    this.#code = code;
    this.#tick = tick;
  }

  /** Makes the call on the real world. */
  record(state: RegionState, scene: ErasedScene, player: object | undefined): unknown {
    const keep = (entity: Named): EntityId => {
      const { id } = entity;
      const kind = state.layout.kinds.named(entity.kind);
      if (!this.#touched.has(id))
        this.#touched.set(id, { kind, isOwned: scene.owns(entity), before: lanesOf(state, id, kind) });
      return id;
    };
    const keepAll = (entities: Named[]): Named[] => {
      this.#found.push(entities.map(keep));
      return entities;
    };
    this.#playerId = player && keep(player as Named);
    const watched: ErasedScene = {
      tick: this.#tick,
      all: (kind) => keepAll(scene.all(kind)),
      within: (centre, radiusM, kind) => keepAll(scene.within(centre, radiusM, kind)),
      owns: (entity) => scene.owns(entity),
      emit: (name, entity, data) => {
        scene.emit(name, entity, data);
        this.#events.push(eventOf(name, entity, data));
      },
    };
    const result = this.#code(watched, player);
    for (const [id, touched] of this.#touched) touched.after = lanesOf(state, id, touched.kind);
    return result;
  }

  /** Makes the call again on copies, and throws if it does anything else. */
  check(): void {
    const copies = [...this.#touched].map(([id, { kind, before, after = before }]) => {
      const row = { lanes: before.slice(), base: 0, touch: () => undefined };
      return { kind, after, row, entity: { id, kind: kind.name, ...kind.views(row, kind.components.length) } };
    });
    const byId = new Map<EntityId | undefined, Named>(copies.map(({ entity }) => [entity.id, entity]));
    const found = [...this.#found];
    const query = (): Named[] => (found.shift() ?? []).flatMap((id) => byId.get(id) ?? []);
    const events: object[] = [];
    const scene: ErasedScene = {
      tick: this.#tick,
      all: query,
      within: query,
      owns: ({ id }) => this.#touched.get(id)?.isOwned ?? false,
      emit: (name, entity, data) => void events.push(eventOf(name, entity, data)),
    };
    this.#code(scene, byId.get(this.#playerId));
    for (const { kind, after, row } of copies)
      this.#compare(kind.name, kind.struct.load(after, 0), kind.struct.load(row.lanes, 0));
    for (let i = 0; i < Math.max(events.length, this.#events.length); i++)
      this.#compare('events', this.#events.at(i) ?? {}, events.at(i) ?? {});
  }

  #compare(path: string, first: unknown, again: unknown): void {
    if (isDeepStrictEqual(first, again)) return;
    if (isRecord(first) && isRecord(again))
      for (const key of Object.keys({ ...first, ...again })) this.#compare(`${path}.${key}`, first[key], again[key]);
    throw new Error(
      `${this.#name} is not deterministic: in tick ${this.#tick}, ${path} was ${inspect(first)}, and from the same ` +
        `arguments it is now ${inspect(again)}; keep state in components, and use no Math.random or clock`,
    );
  }
}

function eventOf(name: string, { id }: Named, data: unknown): object {
  return { [name]: { entity: id, data: structuredClone(data) } };
}

function lanesOf({ entities: { store } }: RegionState, id: EntityId, kind: KindLayout): Int32Array {
  const slot = store.slotOf(id);
  if (slot === undefined) throw new Error(`entity ${id} has gone during a step`);
  return store.tables[kind.index].lanes.slice(store.bases[slot], store.bases[slot] + kind.struct.laneCount);
}
