// The objects through which a game's handlers, and its shared code, use a region.
import { isRecord, shown, type Bounds, type EntityId, type Vec3 } from '@fraynet/schema';
import { coneOf, rayOf, sphereOf, type Cone, type Ray, type Shape, type Weights } from '@fraynet/world';
import type { Deliveries } from '../effects/deliveries.ts';
import type { Transfers } from '../effects/transfers.ts';
import { asEntity, type EntityHandle } from '../entities/entities.ts';
import type { EventDispatch } from '../events/event-dispatch.ts';
import type { RegionState } from '../region-state.ts';
import { SeenWorld } from '../rewind/seen-world.ts';
import { DurableReply } from '../sessions/message-queues.ts';
import type { Session } from '../sessions/sessions.ts';
import { MAX_DELAY_SECONDS } from '../stored/plain-entity.ts';
import { Act } from '../tick-state.ts';
import type { GameContext } from './game-calls.ts';
import { NearPlayers } from './near-players.ts';

interface Parts extends GameContext {
  readonly events: Pick<EventDispatch, 'emit' | 'noteDespawn'>;
  readonly deliveries: Pick<Deliveries, 'queueEffect'>;
  readonly transfers: Pick<Transfers, 'send'>;
  readonly weights: Weights | undefined;
}

/** What the game sees as a `World`, which documents each member. Here the game's own types are erased. */
export class GameWorld {
  readonly dt: number;
  readonly bounds: Bounds;
  readonly players: ReadonlySet<object>;
  readonly #state: RegionState;
  readonly #parts: Parts;
  #nearPlayers: NearPlayers | undefined;

  constructor(parts: Parts) {
    const state = (this.#state = parts.state);
    this.#parts = parts;
    this.bounds = Object.freeze(state.layout.regions.boundsOf(state.region));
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
    const { layout, timers, entities } = this.#running();
    if (!entity.alive) return;
    entities.checkOwn('despawn', entity);
    if (entity.kind === layout.player.name)
      throw new TypeError("a player's entity goes when the player does; use player.kick()");
    this.#parts.events.noteDespawn(entity);
    timers.cancelAllOf(entity);
    entities.despawn(entity);
  }

  get(id: EntityId | null): EntityHandle | undefined {
    return id === null ? undefined : this.#state.entities.get(id);
  }

  all(kind: string): ReadonlySet<EntityHandle> {
    return this.#state.entities.byKind[this.#state.layout.kinds.named(kind).index];
  }

  nearPlayers(kind: string, radiusM: number): EntityHandle[] {
    this.#state.time.noteUse();
    return (this.#nearPlayers ??= new NearPlayers(this.#state)).find(this.#state.layout.kinds.named(kind), radiusM);
  }

  playerOf(entity: unknown): object | undefined {
    return this.#state.sessions.byEntity.get(asEntity('playerOf', entity).id)?.player;
  }

  owns(entity: unknown): boolean {
    return !this.#state.entities.isGhost(asEntity('owns', entity));
  }

  within(centre: Readonly<Vec3>, radiusM: number, kind?: string): EntityHandle[] {
    return this.#inArea(sphereOf(centre, radiusM), kind);
  }

  cone(cone: Cone, kind?: string): EntityHandle[] {
    return this.#inArea(coneOf(cone), kind);
  }

  raycast(ray: Ray): { entity: EntityHandle; distanceM: number }[] {
    const { entities, queries, layout, time } = this.#state;
    time.noteUse();
    entities.locateMoved();
    return queries
      .find(rayOf(ray, layout.map))
      .map(({ slot, distanceM }) => ({ entity: entities.at(slot), distanceM }));
  }

  seenBy(player: unknown): SeenWorld {
    return new SeenWorld(this.#parts, this.#sessionOf('seenBy', player), this.#parts.weights);
  }

  random(): number {
    return this.#running().random.next();
  }

  emit(name: string, entity: unknown, data: unknown = {}): void {
    const event = this.#running().layout.events.named(name);
    this.#parts.events.emit(event, entity === null ? null : asEntity('emit', entity), data);
  }

  after(seconds: number, name: string, entity: unknown, data: unknown = {}): number {
    const { layout, timers, onAct } = this.#running();
    if (typeof seconds !== 'number' || !(seconds >= 0 && seconds <= MAX_DELAY_SECONDS))
      throw new RangeError(`a timer's delay must be from 0 to ${MAX_DELAY_SECONDS} seconds, not ${shown(seconds)}`);
    // The margin keeps 0.1 s at 30 Hz from rounding up to four ticks.
    const ticks = Math.max(1, Math.ceil(seconds * layout.tickHz - 1e-6));
    const timer = layout.timers.named(name);
    const owner = this.#own('after', entity);
    const lanes = timer.payload.store(data).slice();
    onAct?.(Act.timer, timer.index, owner.id, lanes, this.tick + ticks);
    return timers.set(this.tick + ticks, timer, owner, lanes);
  }

  cancel(timer: number): boolean {
    const { timers, onAct } = this.#running();
    const waiting = onAct && timers.get(timer);
    if (waiting) onAct(Act.cancel, waiting.timer.index, waiting.entity.id, undefined, timer);
    return timers.cancel(timer);
  }

  start(name: string, entity: unknown, data: unknown = {}): void {
    const { layout, tasks, kept, onAct } = this.#running();
    const task = layout.tasks.named(name);
    const owner = this.#own('start', entity);
    const account = this.#state.accountOf(owner);
    kept.checkRoom(`tasks.${name}.done`, { entity: owner.id, account });
    const pending = tasks.add(task, owner.id, account, data);
    this.#state.wantsCommit = true;
    onAct?.(Act.task, pending.task.index, pending.entity, pending.lanes);
  }

  affect(name: string, entity: unknown, data: unknown = {}): void {
    this.#parts.deliveries.queueEffect(this.#running().layout.effects.named(name), asEntity('affect', entity), data);
  }

  save(player: unknown, reply?: unknown): DurableReply {
    const session = this.#sessionOf('save', player);
    return new DurableReply(session, { ticket: session.wantSave() }, reply);
  }

  transfer(name: string, from: unknown, to: unknown, data: unknown): DurableReply {
    const session = this.#sessionOf('transfer', from);
    const declared = this.#state.layout.transfers.named(name);
    const transfer = this.#parts.transfers.send(declared, session, asEntity('transfer', to), data);
    return new DurableReply(session, { transfer }, false);
  }

  #inArea(shape: Shape, kind: string | undefined): EntityHandle[] {
    const { entities, queries, layout, time } = this.#state;
    time.noteUse();
    entities.locateMoved();
    const kindIndex = kind === undefined ? undefined : layout.kinds.named(kind).index;
    return queries.find(shape, kindIndex).map(({ slot }) => entities.at(slot));
  }

  #own(what: string, entity: unknown): EntityHandle {
    return this.#state.entities.checkOwn(what, asEntity(what, entity));
  }

  #sessionOf(what: string, player: unknown): Session {
    const session = this.#running().sessions.ofPlayer(player);
    if (session) return session;
    throw new TypeError(`${what} takes a player who is in this region, not ${shown(player)}`);
  }

  #running(): RegionState {
    this.#state.time.checkRunning();
    return this.#state;
  }
}

/** What a game's shared code sees as a `Scene` on the server. */
export class RegionScene {
  /** It is behind the region's tick while a player catches up after a handoff. */
  tick = 0;
  readonly #state: RegionState;
  readonly #world: GameWorld;

  constructor(state: RegionState, world: GameWorld) {
    this.#state = state;
    this.#world = world;
  }

  all(kind: string): EntityHandle[] {
    const { layout, entities } = this.#state;
    return [...entities.byKind[layout.predictedKind(kind).index]].sort((a, b) => a.id - b.id);
  }

  within(centre: Readonly<Vec3>, radiusM: number, kind?: string): EntityHandle[] {
    return this.#world.within(centre, radiusM, kind);
  }

  owns({ id }: EntityHandle): boolean {
    const { layout, entities } = this.#state;
    const entity = entities.owned(id);
    return entity !== undefined && layout.kinds.named(entity.kind).isPredicted;
  }

  /** A step is given a cursor in place of its player's entity, so the entity is looked up by its id. */
  emit(name: string, entity: unknown, data?: unknown): void {
    const known = isRecord(entity) ? this.#state.entities.get(Number(entity.id)) : undefined;
    this.#world.emit(name, known ?? entity, data);
  }
}
