import { playerOf, type Batch, type Components, type Update } from './batch.ts';
import { struct, valueOf, zeros } from './fields.ts';
import type { Schema } from './schema.ts';

const FAR = 3;

interface Entity {
  detail: number;
  tierTick: number;
  handle: number | undefined;
  readonly anchor: string;
  /** Its position, and its components with the tail in place of the anchor. */
  readonly parts: Components;
  readonly ticks: Record<string, number>;
}

interface Handle {
  id: number;
  boundTick: number;
  freedTick: number;
}

/** What a client holds, by the rules for own state and handles. */
export class World {
  readonly own: Components = {};
  readonly entities = new Map<number, Entity>();
  newestTick = 0;
  readonly #handles = new Map<number, Handle>();
  readonly #schema: Schema;
  #ownTick = 0;
  #view: number | undefined;
  #orphansTick = Infinity;

  constructor(schema: Schema) {
    this.#schema = schema;
    for (const { name, fields } of playerOf(schema).components)
      this.own[name] = valueOf(struct(fields), zeros(struct(fields)));
  }

  reconnect(): void {
    this.#view = undefined;
  }

  take({ tick, view, items }: Batch): void {
    if (view !== this.#view) {
      const isEarlier = this.#view !== undefined && (view - this.#view + 256) % 256 >= 128;
      if (isEarlier && tick < this.newestTick + this.#schema.tickHz) return;
      this.#view = view;
      this.#handles.clear();
      for (const entity of this.entities.values()) entity.handle = undefined;
      this.#orphansTick = tick + 3 * this.#schema.tickHz;
    }
    this.newestTick = Math.max(this.newestTick, tick);
    for (const item of items) {
      if (item.type === 'update') this.#update(tick, item);
      if (item.type === 'demotion') setTier(this.#entitySince(tick, item.handle), tick, FAR);
      if (item.type === 'despawn') this.#despawn(tick, this.#handle(item.handle));
      if (item.type !== 'own' || item.tick <= this.#ownTick) continue;
      this.#ownTick = item.tick;
      Object.assign(this.own, item.components);
    }
    if (tick < this.#orphansTick) return;
    for (const [id, { handle }] of this.entities) if (handle === undefined) this.entities.delete(id);
  }

  #handle(number: number): Handle {
    if (!this.#handles.has(number)) this.#handles.set(number, { id: 0, boundTick: -1, freedTick: -1 });
    return this.#handles.get(number)!;
  }

  #entitySince(tick: number, number: number): Entity | undefined {
    const { id, boundTick } = this.#handle(number);
    return tick < boundTick ? undefined : this.entities.get(id);
  }

  #update(tick: number, { handle: number, id, kind, detail, isBare, position, components }: Update): void {
    const handle = this.#handle(number);
    if (tick <= handle.freedTick || (isBare && this.#entitySince(tick, number)?.detail !== FAR)) return;
    if (id !== 0 && id !== handle.id) {
      const anchor = this.#schema.kinds.find(({ name }) => name === kind)!.components[0].name;
      const known = this.entities.get(id) ?? { detail, handle: undefined, anchor, parts: {}, ticks: {} };
      if (known.handle !== undefined) this.#handle(known.handle).id = 0;
      this.entities.set(id, { ...known, handle: number, tierTick: -1 });
      Object.assign(handle, { id, boundTick: tick });
    }
    const entity = this.entities.get(handle.id);
    if (!entity) return;
    if (detail !== FAR && entity.detail === FAR && tick > entity.tierTick)
      entity.ticks.position = entity.ticks[entity.anchor] = -1;
    for (const [name, value] of Object.entries({ position, ...components })) {
      if (tick <= (entity.ticks[name] ?? -1)) continue;
      entity.ticks[name] = tick;
      entity.parts[name] = value;
    }
    if (!isBare) setTier(entity, tick, detail);
  }

  #despawn(tick: number, handle: Handle): void {
    if (tick < handle.boundTick) return;
    this.entities.delete(handle.id);
    Object.assign(handle, { id: 0, freedTick: Math.max(handle.freedTick, tick) });
  }
}

function setTier(entity: Entity | undefined, tick: number, detail: number): void {
  if (entity && tick > entity.tierTick) Object.assign(entity, { tierTick: tick, detail });
}
