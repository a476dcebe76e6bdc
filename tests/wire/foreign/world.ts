import { playerOf, type Batch, type Components, type Item } from './batch.ts';
import { struct, valueOf, zeros } from './fields.ts';
import type { Schema } from './schema.ts';

interface Entity {
  tick: number;
  detail: number;
  handle: number | undefined;
  readonly components: Components;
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
  readonly #tickHz: number;
  #ownTick = 0;
  #view: number | undefined;
  #orphansTick = Infinity;

  constructor(schema: Schema) {
    this.#tickHz = schema.tickHz;
    for (const { name, fields } of playerOf(schema).components)
      this.own[name] = valueOf(struct(fields), zeros(struct(fields)));
  }

  reconnect(): void {
    this.#view = undefined;
  }

  take({ tick, view, items }: Batch): void {
    if (view !== this.#view) {
      const isEarlier = this.#view !== undefined && (view - this.#view + 256) % 256 >= 128;
      if (isEarlier && tick < this.newestTick + this.#tickHz) return;
      this.#view = view;
      this.#handles.clear();
      for (const entity of this.entities.values()) entity.handle = undefined;
      this.#orphansTick = tick + 3 * this.#tickHz;
    }
    this.newestTick = Math.max(this.newestTick, tick);
    for (const item of items) {
      if (item.type === 'record') this.#record(tick, item);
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

  #record(tick: number, { handle: number, id, detail, components }: Item & { type: 'record' }): void {
    const handle = this.#handle(number);
    if (tick <= handle.freedTick) return;
    if (id !== 0 && id !== handle.id) {
      const known = this.entities.get(id) ?? { tick: 0, detail, handle: undefined, components: {}, ticks: {} };
      if (known.handle !== undefined) this.#handle(known.handle).id = 0;
      this.entities.set(id, { ...known, handle: number });
      Object.assign(handle, { id, boundTick: tick });
    }
    const entity = this.entities.get(handle.id);
    if (!entity) return;
    if (tick > entity.tick) Object.assign(entity, { tick, detail });
    for (const [name, value] of Object.entries(components)) {
      if (tick <= (entity.ticks[name] ?? 0)) continue;
      entity.ticks[name] = tick;
      entity.components[name] = value;
    }
  }

  #despawn(tick: number, handle: Handle): void {
    if (tick < handle.boundTick) return;
    this.entities.delete(handle.id);
    Object.assign(handle, { id: 0, freedTick: Math.max(handle.freedTick, tick) });
  }
}
