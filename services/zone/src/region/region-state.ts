import { bytesOf, lanesOf } from '@fraynet/bus';
import { MAX_REGIONS } from '@fraynet/cluster';
import type { Conditions } from '@fraynet/replay';
import { distanceOutside, Random, type EntityId, type GameLayout } from '@fraynet/schema';
import {
  checkpointCodec,
  type Changes,
  type Checkpoint,
  type CheckpointDraft,
  type Contents,
  type StoredDeparture,
} from '@fraynet/store';
import { DEFAULT_POLICY, type Policy } from '@fraynet/transport';
import { SlotFilter, SpatialQueries } from '@fraynet/world';
import { Departures } from './borders/departures.ts';
import { Ghosts } from './borders/ghosts.ts';
import { KeptMessages } from './effects/kept-messages.ts';
import { Tasks } from './effects/tasks.ts';
import { Entities, OWN, type EntityHandle } from './entities/entities.ts';
import { IdCounter } from './entities/id-counter.ts';
import { Timers } from './entities/timers.ts';
import { Broadcasts } from './events/broadcasts.ts';
import { PositionHistory } from './rewind/position-history.ts';
import { Sessions, type Session } from './sessions/sessions.ts';
import {
  ChangedColumns,
  packAll,
  packSession,
  packSome,
  unpackEntities,
  unpackSessions,
  type SchemaVersion,
} from './stored/contents.ts';
import {
  fitEntity,
  plainEntityOf,
  plainPlayerOf,
  savedPlayerOf,
  type FittedEntity,
  type PlainEntity,
  type SavedPlayer,
} from './stored/plain-entity.ts';
import { atOnce, foldChanges, type Sliced, type StoredRegion } from './stored/stored-rows.ts';
import { TickState, type Act } from './tick-state.ts';

export const CHECKPOINT_VERSION = 2;
const NO_VERSION: SchemaVersion = { storageHash: '', migration: 0 };

/** How a region begins. */
interface Beginning {
  readonly region: number;
  /** The epoch of its present owner's lease. */
  readonly epoch: number;
  /** The tick before its first. */
  readonly tick: number;
  readonly seed: number;
  readonly firstSerial?: number;
  readonly version?: SchemaVersion;
}

interface Restoring extends Pick<Beginning, 'epoch'> {
  /** Whether its last owner released it. Otherwise it may have run on after what is stored. */
  readonly isFinal: boolean;
  readonly nowTick: number;
}

function outskirtsOf({ regions }: GameLayout, region: number, entities: Entities): SlotFilter {
  const { store } = entities;
  const bounds = regions.boundsOf(region);
  const isNearEdge = (slot: number): boolean =>
    distanceOutside(bounds, store.x[slot], store.z[slot]) >= -regions.playerGhostM && entities.owners[slot] === OWN;
  return new SlotFilter(store, isNearEdge);
}

/**
 * All that a region's future depends on, apart from the game's code and what has yet to arrive. `checkpoint` stores all
 * of it, `takeChanges` gives the next commit, and `restore` opens a checkpoint with its commits folded in.
 */
export class RegionState {
  readonly layout: GameLayout;
  readonly region: number;
  readonly epoch: number;
  readonly version: SchemaVersion;
  readonly time = new TickState();
  readonly ids: IdCounter;
  readonly random: Random;
  readonly entities: Entities;
  readonly ghosts: Ghosts;
  readonly queries: SpatialQueries;
  /** Its own entities that are near its edge, or past it. Only those can concern a neighbour. */
  readonly outskirts: SlotFilter;
  readonly history: PositionHistory;
  readonly sessions: Sessions;
  readonly timers: Timers;
  readonly tasks: Tasks;
  readonly broadcasts: Broadcasts;
  readonly departures = new Departures();
  readonly kept = new KeptMessages();
  /** The last tick that it has been told is stored. */
  storedTick = 0;
  /** Set when something waits for the present tick to be stored. */
  wantsCommit = false;
  conditions: Conditions = { settledTick: 0, backlogged: [] };
  /** Its zone's policy, as of the present tick. */
  policy: Policy = DEFAULT_POLICY;
  /** Whether the game's `onStart` has run. */
  hasStarted = false;
  /** The last of the game's migrations that has acted on the world. */
  worldMigration = 0;
  /** The tick by which the copies of earlier reliable events will have left; see `EventDispatch`. */
  fanOutClearTick = 0;
  /** Set while it is recorded or replayed. `index` is that of the declaration, and `detail` a timer's tick or id. */
  onAct?: (act: Act, index: number, entity: EntityId, lanes: Int32Array | undefined, detail?: number) => void;
  /** Whether `onStart` or a world migration has run since the last commit. */
  #isStartUnstored = false;
  readonly #columns = new ChangedColumns(this);
  /** The accounts of the players' entities that were spawned here. An entry outlasts its session. */
  readonly #accounts = new WeakMap<EntityHandle, string>();

  constructor(layout: GameLayout, { region, epoch, tick, seed, firstSerial = 1, version = NO_VERSION }: Beginning) {
    this.layout = layout;
    this.region = region;
    this.epoch = epoch;
    this.version = version;
    this.ids = new IdCounter(region, firstSerial);
    this.time.tick = tick;
    this.random = new Random(seed);
    this.entities = new Entities(layout, this.ids, this.time);
    this.ghosts = new Ghosts(layout, this.entities);
    this.queries = new SpatialQueries(this.entities.store);
    this.outskirts = outskirtsOf(layout, region, this.entities);
    this.history = new PositionHistory(layout, this.entities);
    this.sessions = new Sessions(layout, this.time);
    this.timers = new Timers(this.ids, this.time);
    this.tasks = new Tasks(layout, this.ids, this.time);
    this.broadcasts = new Broadcasts(layout.tickHz);
  }

  /** Opens a stored region that is in this build's schema. Throws `MalformedError` or `MalformedRowsError`. */
  static *restore(layout: GameLayout, { checkpoint: latest, rows }: StoredRegion, how: Restoring): Sliced<RegionState> {
    const { epoch, isFinal, nowTick } = how;
    const { region, nextSerial: firstSerial } = latest;
    const version = { storageHash: rows.storageHash, migration: rows.migration };
    const state = new RegionState(layout, { region, epoch, tick: rows.tick, seed: 0, firstSerial, version });
    state.ids.nextTicket = latest.nextTicket;
    state.hasStarted = latest.hasStarted;
    state.worldMigration = latest.worldMigration;
    state.ids.clockMs = latest.idClockMs || state.ids.clockMs;
    state.fanOutClearTick = latest.fanOutClearTick;
    state.entities.nextOrder = latest.nextOrder;
    state.random.state.set(lanesOf(latest.randomLanes, state.random.state.length));
    // While this is set, writes count as made in the stored tick, so the next commit does not repeat them.
    state.time.isRunning = true;
    yield* unpackEntities(state, rows);
    state.time.isRunning = false;
    const isLive = isFinal && rows.schemaHash === layout.hash;
    unpackSessions(state, rows.sessions, isLive ? undefined : nowTick);
    state.tasks.load(latest.tasks, isFinal);
    state.kept.load(latest.kept);
    for (const departure of latest.departures) state.departures.add(departure);
    for (const id of latest.departures.flatMap(({ entities }) => entities))
      if (state.entities.owned(id) ?? state.entities.dormant.has(id)) state.departures.noteReturn(id);
    if (isFinal) {
      if (latest.history.length > 0) state.entities.locateMoved();
      state.history.load(latest.history);
      state.broadcasts.load(latest.broadcasts);
    } else {
      state.ids.skipLost(epoch - latest.epoch);
    }
    state.clearChanges();
    return state;
  }

  /** As `restore`, at once, for a final checkpoint that has no journal. */
  static open(layout: GameLayout, checkpoint: Checkpoint, epoch: number): RegionState {
    const stored = atOnce(foldChanges(checkpoint, []));
    return atOnce(RegionState.restore(layout, stored, { epoch, isFinal: true, nowTick: stored.rows.tick }));
  }

  get tick(): number {
    return this.time.tick;
  }

  get playerCount(): number {
    return this.sessions.byEntity.size;
  }

  /** How many entities it owns. Ghosts are not counted. */
  get ownCount(): number {
    return this.entities.store.size - this.ghosts.size;
  }

  /** Whether it should be handed no more entities or durable messages. */
  get isFull(): boolean {
    return this.entities.isFull || this.kept.isFull;
  }

  /** Whether only its timers and the game's systems can make anything happen in it. */
  get isUnattended(): boolean {
    return this.playerCount + this.ghosts.size + this.tasks.size + this.kept.size === 0;
  }

  sessionOf(account: string): Session | undefined {
    return this.sessions.byAccount.get(account);
  }

  /** The entities that have been despawned since the last call. */
  takeDespawned(): EntityId[] {
    return this.entities.despawned.splice(0);
  }

  /** Removes an entity and its timers, without reporting it as despawned. */
  remove(entity: EntityHandle): void {
    this.timers.cancelAllOf(entity);
    this.entities.remove(entity);
  }

  /** One number for the region and its epoch, by which a client tells its owners apart. */
  get owner(): number {
    return this.epoch * MAX_REGIONS + this.region;
  }

  /** Where to send a message for an entity. Undefined if it is this region's own, or unknown here. */
  regionOf(id: EntityId): number | undefined {
    const slot = this.entities.store.slotOf(id);
    const owner = slot === undefined ? undefined : this.entities.owners[slot];
    // A message takes the way that the entity went, so that it arrives after the handoff.
    return owner === OWN ? undefined : (this.departures.regionOf(id) ?? owner);
  }

  /** Empty unless the entity is a player's, or a player's ghost. */
  accountOf(entity: EntityHandle): string {
    if (entity.kind !== this.layout.player.name) return '';
    const login = this.sessions.byEntity.get(entity.id)?.accountLogin ?? this.ghosts.loginOf(entity.id);
    return login?.account ?? this.#accounts.get(entity) ?? '';
  }

  /** False for a region that is left over from a larger grid, which only passes on what it has. */
  get hasLand(): boolean {
    return this.region < this.layout.regions.count;
  }

  /** Spawns a player's entity, with its timers. The save has had the game's migrations, and has been found to fit. */
  spawnPlayer(account: string, saved: SavedPlayer): EntityHandle {
    const entity = this.entities.spawn(this.layout.player, {});
    this.#accounts.set(entity, account);
    if (saved.components === null) return entity;
    // A save that was copied or edited may repeat an id.
    const taken = new Set<number>();
    const idOf = (id = 0): number => {
      const isFree = id !== 0 && !taken.has(id) && !this.timers.get(id);
      taken.add(id);
      return isFree ? id : this.ids.takeTicket();
    };
    const { timers } = this.overwritePlayer(entity, plainPlayerOf(saved, this.#clock, idOf));
    for (const timer of timers) this.timers.add({ entity, ...timer });
    return entity;
  }

  /** Sets a player's components and what it carries. The caller adds its timers, which are in the result. */
  overwritePlayer(entity: EntityHandle, plain: PlainEntity): FittedEntity {
    const fitted = fitEntity(this.layout, this.layout.player, plain, () => undefined);
    this.entities.overwrite(entity, fitted.lanes);
    this.entities.setCarried(entity, fitted.carried);
    return fitted;
  }

  /** One of its own entities as JSON, with its timers and all that it carries. */
  plainOf(entity: EntityHandle): PlainEntity {
    const { name, struct } = this.layout.kinds.named(entity.kind);
    const timers = this.timers.of(entity).flatMap((waiting) => {
      const { name, payload } = waiting.timer;
      return payload.field ? { ...waiting, timer: { name, field: payload.field } } : [];
    });
    const fitted = { lanes: this.entities.lanesOf(entity), timers, carried: this.entities.carriedBy(entity) };
    return plainEntityOf({ name, field: struct }, this.version.migration, fitted);
  }

  savedOf(entity: EntityHandle): SavedPlayer {
    return savedPlayerOf(this.plainOf(entity), this.#clock);
  }

  /** Call in each tick. The first region must store that `onStart` has run, even if that has changed nothing. */
  start(): void {
    this.#isStartUnstored ||= !this.hasStarted && this.region === 0;
    this.wantsCommit ||= this.#isStartUnstored;
    this.hasStarted = true;
  }

  setConditions(conditions: Conditions): void {
    this.conditions = conditions;
    this.departures.expire(conditions.settledTick, this.layout.tickHz);
  }

  /** As with `onStart`, it must be stored that the migration has run. */
  noteWorldMigration(number: number): void {
    this.worldMigration = number;
    this.#isStartUnstored = this.wantsCommit = true;
  }

  /** For a region whose checkpoint was deleted. What it spawned before may live on in other regions. */
  beginAgain(lives: number): void {
    this.ids.skipLives(lives);
    this.hasStarted = this.layout.regions.count > 1;
    if (this.hasStarted) this.worldMigration = this.version.migration;
  }

  /** Whether it differs from its last commit in anything that matters. The tick and the random numbers do not. */
  get hasChanges(): boolean {
    const { entities, timers, tasks, kept, sessions } = this;
    const isSame = entities.changes.isEmpty && timers.changes.isEmpty && tasks.changes.isEmpty && kept.changes.isEmpty;
    const hasOthers = this.#isStartUnstored || sessions.changed.size > 0 || entities.unstoredDormant.length > 0;
    return !isSame || !this.#columns.isEmpty || hasOthers;
  }

  /** Call between ticks, and encode the result before the next. A final one also holds the sessions' live state. */
  checkpoint(isFinal: boolean, withHistory = isFinal): CheckpointDraft {
    const checkpoint = this.#withCounters(packAll(this, isFinal), this.departures.save());
    if (isFinal) checkpoint.broadcasts = this.broadcasts.save();
    if (withHistory) checkpoint.history = this.history.save();
    return checkpoint;
  }

  /**
   * As `checkpoint`, but only what has changed since this or `clearChanges` was last called. Its host keeps the leavers
   * and the outbox, and passes in the ids of those that have gone.
   */
  takeChanges(
    removedLeavers: number[] = [],
    removedOutbox: number[] = [],
  ): Changes<CheckpointDraft> & { readonly written: CheckpointDraft } {
    const tables = [this.entities, this.timers, this.tasks, this.kept];
    const [entities, timers, tasks, kept] = tables.map(({ changes }) => changes.take());
    const sessions = this.sessions.takeChanged().map((session) => packSession(session, false));
    const contents = packSome(
      this,
      entities.written,
      timers.written,
      sessions,
      this.entities.unstoredDormant.splice(0),
    );
    this.#isStartUnstored = false;
    return {
      written: this.#withCounters(contents, this.departures.takeUnstored(), tasks.written, kept.written),
      columns: this.#columns.take(),
      removedEntities: entities.removed,
      removedTimers: timers.removed,
      removedTasks: tasks.removed,
      removedKept: kept.removed,
      removedLeavers,
      removedOutbox,
    };
  }

  /** Counts all that it holds as stored. */
  clearChanges(): void {
    for (const { changes } of [this.entities, this.timers, this.tasks, this.kept]) changes.take();
    this.sessions.takeChanged();
    this.departures.takeUnstored();
    this.entities.unstoredDormant.length = 0;
    this.#columns.clear();
  }

  /** An exact copy, but for its ghosts. Equal states give copies with equal checkpoints, whatever their history. */
  copy(): RegionState {
    const checkpoint = checkpointCodec.decode(checkpointCodec.encode(this.checkpoint(true)));
    return RegionState.open(this.layout, checkpoint, this.epoch);
  }

  get #clock(): { tick: number; tickHz: number } {
    return { tick: this.time.tick, tickHz: this.layout.tickHz };
  }

  /** What a checkpoint and a commit have in common. Without lists of their ids, it has all tasks and kept messages. */
  #withCounters(contents: Contents, departures: StoredDeparture[], tasks?: number[], kept?: number[]): CheckpointDraft {
    if (this.time.isRunning) throw new Error('a region cannot be stored in the middle of a tick');
    return {
      version: CHECKPOINT_VERSION,
      region: this.region,
      regionCount: this.layout.regions.count,
      epoch: this.epoch,
      hasStarted: this.hasStarted,
      worldMigration: this.worldMigration,
      idClockMs: this.ids.clockMs,
      nextSerial: this.ids.nextSerial,
      nextTicket: this.ids.nextTicket,
      nextOrder: this.entities.nextOrder,
      fanOutClearTick: this.fanOutClearTick,
      randomLanes: bytesOf(this.random.state),
      contents,
      tasks: this.tasks.save(tasks),
      kept: this.kept.save(kept),
      departures,
    };
  }
}
