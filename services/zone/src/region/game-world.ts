import { shown, type EntityId, type Vec3 } from '@fraynet/schema';
import type { Ray } from '@fraynet/world';
import { asEntity, type EntityHandle } from './entities.ts';
import type { Post } from './post.ts';
import type { RegionState } from './region-state.ts';
import type { PendingTask } from './tasks.ts';

/** About thirty years. */
const MAX_DELAY_SECONDS = 1e9;

/** What the game sees as a `World`, which documents each member. Here the game's own types are erased. */
export class GameWorld {
  readonly dt: number;
  readonly players: ReadonlySet<object>;
  readonly #state: RegionState;
  readonly #post: Post;
  readonly #onTask: (pending: PendingTask) => void;

  constructor(state: RegionState, post: Post, onTask: (pending: PendingTask) => void) {
    this.#state = state;
    this.#post = post;
    this.#onTask = onTask;
    this.dt = 1 / state.layout.tickHz;
    this.players = state.sessions.players;
  }

  get tick(): number {
    return this.#state.time.tick;
  }

  spawn(kind: string, values: unknown = {}): EntityHandle {
    const { layout, entities } = this.#state;
    if (kind === layout.player.name) throw new TypeError("a player's entity is spawned when the player joins");
    return entities.spawn(layout.kinds.named(kind), values);
  }

  despawn(value: unknown): void {
    const entity = asEntity('despawn', value);
    const { sessions, timers, entities } = this.#running();
    if (sessions.byEntity.has(entity.id))
      throw new TypeError("a player's entity goes when the player does; use player.kick()");
    if (!entity.alive) return;
    this.#post.noteDeparture(entity);
    timers.cancelAllOf(entity);
    entities.despawn(entity);
  }

  get(id: EntityId | null): EntityHandle | undefined {
    return id === null ? undefined : this.#state.entities.get(id);
  }

  all(kind: string): ReadonlySet<EntityHandle> {
    return this.#state.entities.byKind[this.#state.layout.kinds.named(kind).index];
  }

  playerOf(entity: unknown): object | undefined {
    return this.#state.sessions.byEntity.get(asEntity('playerOf', entity).id)?.player;
  }

  within(centre: Readonly<Vec3>, radiusM: number, kind?: string): EntityHandle[] {
    const { entities, queries, layout } = this.#state;
    entities.locateMoved();
    const kindIndex = kind === undefined ? undefined : layout.kinds.named(kind).index;
    return queries.within(centre, radiusM, kindIndex).map(({ slot }) => entities.at(slot));
  }

  raycast(ray: Ray): { entity: EntityHandle; distanceM: number }[] {
    const { entities, queries } = this.#state;
    entities.locateMoved();
    return queries.along(ray).map(({ slot, distanceM }) => ({ entity: entities.at(slot), distanceM }));
  }

  random(): number {
    return this.#running().random.next();
  }

  emit(name: string, entity: unknown, data: unknown = {}): void {
    const event = this.#running().layout.events.named(name);
    this.#post.emit(event, entity === null ? null : asEntity('emit', entity), data, this.tick);
  }

  after(seconds: number, name: string, entity: unknown, data: unknown = {}): number {
    const { layout, timers } = this.#running();
    if (typeof seconds !== 'number' || !(seconds >= 0 && seconds <= MAX_DELAY_SECONDS)) {
      throw new RangeError(`a timer's delay must be from 0 to ${MAX_DELAY_SECONDS} seconds, not ${shown(seconds)}`);
    }
    // The margin keeps 0.1 s at 30 Hz from rounding up to four ticks.
    const ticks = Math.max(1, Math.ceil(seconds * layout.tickHz - 1e-6));
    return timers.set(this.tick + ticks, layout.timers.named(name), asEntity('after', entity), data);
  }

  cancel(timer: number): boolean {
    return this.#running().timers.cancel(timer);
  }

  start(name: string, entity: unknown, data: unknown = {}): void {
    const { layout, tasks } = this.#running();
    this.#onTask(tasks.add(layout.tasks.named(name), asEntity('start', entity).id, data, this.tick));
  }

  #running(): RegionState {
    this.#state.time.checkRunning();
    return this.#state;
  }
}
