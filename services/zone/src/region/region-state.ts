import { bytesOf, checkpointCodec, lanesOf, MAX_REGIONS, type Changes, type Checkpoint } from '@fraynet/proto';
import type { Conditions } from '@fraynet/proto/replay';
import { MalformedError, type EntityId, type GameLayout, type OnLoss } from '@fraynet/schema';
import { DEFAULT_POLICY, type Policy } from '@fraynet/transport';
import { Random, SpatialQueries } from '@fraynet/world';
import { Broadcasts } from './broadcasts.ts';
import { applyChanges, ChangedColumns } from './changes.ts';
import { packAll, packWritten, unpackEntities, unpackSessions, type Unpacking } from './contents.ts';
import { Departures } from './departures.ts';
import { Entities, OWN, type EntityHandle } from './entities.ts';
import { Ghosts } from './ghosts.ts';
import { IdCounter } from './id-counter.ts';
import { KeptMail } from './kept-mail.ts';
import { PositionHistory } from './rewind/position-history.ts';
import { Sessions } from './sessions.ts';
import { atOnce, type Sliced } from './sliced.ts';
import { Tasks } from './tasks.ts';
import { TickState } from './tick-state.ts';
import { Timers } from './timers.ts';
import type { Witness } from './witness.ts';

export const CHECKPOINT_VERSION = 2;

/** How a region begins. */
export interface Beginning {
  readonly region: number;
  /** That of its present owner. */
  readonly epoch: number;
  /** The tick before its first. */
  readonly tick: number;
  readonly seed: number;
  /** Default 1. */
  readonly firstSerial?: number;
  /** Told of stored data that the game no longer has a place for. */
  readonly onLoss?: OnLoss;
}

export interface Restoring extends Pick<Beginning, 'epoch' | 'onLoss'> {
  /** Otherwise the region may have run on after what is stored. */
  readonly isFinal: boolean;
  readonly nowTick: number;
  /** The commits after the checkpoint, and what `foldChanges` makes of them all. */
  readonly journal?: { readonly commits: readonly Changes[]; readonly latest: Checkpoint };
  readonly admit?: Unpacking['admit'];
}

/** All that a region's future depends on, apart from the game's code and what has yet to arrive. */
export class RegionState {
  readonly layout: GameLayout;
  readonly region: number;
  readonly epoch: number;
  readonly onLoss: OnLoss;
  readonly time: TickState;
  readonly random: Random;
  readonly entities: Entities;
  readonly ghosts: Ghosts;
  readonly queries: SpatialQueries;
  readonly history: PositionHistory;
  readonly sessions: Sessions;
  readonly timers: Timers;
  readonly tasks: Tasks;
  readonly broadcasts: Broadcasts;
  readonly departures = new Departures();
  readonly kept = new KeptMail();
  /** The last tick that it has been told is stored. */
  storedTick = 0;
  /** Set when something waits for the present tick to be stored. */
  wantsCommit = false;
  conditions: Conditions = { settledTick: 0, backlogged: [] };
  /** Its zone's, as of the present tick. */
  policy: Policy = DEFAULT_POLICY;
  /** Whether the game's `onStart` has run. */
  hasStarted = false;
  /** The tick by which the copies of earlier reliable events will have left; see `Post`. */
  fanOutClearTick = 0;
  /** Set while it is recorded or replayed. */
  witness: Witness | undefined;
  readonly #serials: IdCounter;
  readonly #tickets: IdCounter;
  #isStartUnstored = false;
  readonly #columns = new ChangedColumns(this);
  /** The accounts of the players' entities that were spawned here. It still knows one that has just left. */
  readonly #accounts = new WeakMap<EntityHandle, string>();

  constructor(layout: GameLayout, { region, epoch, tick, seed, firstSerial = 1, onLoss = () => undefined }: Beginning) {
    this.layout = layout;
    this.region = region;
    this.epoch = epoch;
    this.onLoss = onLoss;
    this.#serials = new IdCounter(region, firstSerial);
    this.#tickets = new IdCounter(region, 1);
    this.time = new TickState(tick);
    this.random = new Random(seed);
    this.entities = new Entities(layout, this.#serials, this.time);
    this.ghosts = new Ghosts(layout, this.entities);
    this.queries = new SpatialQueries(this.entities.store);
    this.history = new PositionHistory(layout, this.entities);
    this.sessions = new Sessions(layout, this.time);
    this.timers = new Timers(this.#tickets, this.time);
    this.tasks = new Tasks(layout, this.#tickets, this.time);
    this.broadcasts = new Broadcasts(layout.tickHz);
  }

  /**
   * Opens a checkpoint and its journal, also from an earlier version of the game.
   * Throws `MalformedError` or `MalformedRowsError`.
   */
  static *restore(
    layout: GameLayout,
    checkpoint: Checkpoint,
    { epoch, isFinal, nowTick, onLoss, journal, admit }: Restoring,
  ): Sliced<RegionState> {
    const latest = journal?.latest ?? checkpoint;
    const { version, region, regionCount, contents } = latest;
    if (version < 1 || version > CHECKPOINT_VERSION)
      throw new MalformedError(
        `the checkpoint has version ${version}, and this Fraynet reads up to ${CHECKPOINT_VERSION}`,
      );
    if (!contents || !checkpoint.contents) throw new MalformedError('the checkpoint has no contents');
    if (regionCount > layout.regions.count) {
      throw new MalformedError(
        `the stored world has ${regionCount} regions, and the game only ${layout.regions.count}; give it as many again`,
      );
    }
    const firstSerial = latest.nextSerial;
    const state = new RegionState(layout, { region, epoch, tick: contents.tick, seed: 0, firstSerial, onLoss });
    state.#tickets.serial = latest.nextTicket;
    state.hasStarted = latest.hasStarted;
    state.fanOutClearTick = latest.fanOutClearTick;
    state.entities.nextOrder = latest.nextOrder;
    state.random.state.set(lanesOf(latest.randomLanes, state.random.state.length));
    // While this is set, what is written counts as done by the stored tick, and so is no news to the next commit.
    state.time.isRunning = true;
    yield* unpackEntities(state, checkpoint.contents, { admit });
    for (const changes of journal?.commits ?? []) yield* applyChanges(state, changes);
    state.time.isRunning = false;
    const isLive = isFinal && contents.schemaHash === layout.hash;
    unpackSessions(state, contents.sessions, isLive ? undefined : nowTick);
    state.tasks.load(latest.tasks, isFinal, state.onLoss);
    state.kept.load(latest.kept);
    for (const departure of latest.departures) state.departures.add(departure);
    for (const id of latest.departures.flatMap(({ entities }) => entities))
      if (state.entities.owned(id)) state.departures.noteReturn(id);
    if (isFinal) {
      if (latest.history.length > 0) state.entities.locateMoved();
      state.history.load(latest.history);
      state.broadcasts.load(latest.broadcasts);
    } else {
      state.skipLostIds(epoch - latest.epoch);
    }
    state.clearChanges();
    return state;
  }

  /** Stands for the region and its epoch together. */
  get owner(): number {
    return this.epoch * MAX_REGIONS + this.region;
  }

  /** Where to send mail for an entity. Undefined if it is this region's own, or unknown here. */
  regionOf(id: EntityId): number | undefined {
    const slot = this.entities.store.slotOf(id);
    const owner = slot === undefined ? undefined : this.entities.owners[slot];
    // The way that the entity went keeps mail behind its parcel.
    return owner === OWN ? undefined : (this.departures.regionOf(id) ?? owner);
  }

  /** Empty unless the entity is a player's, or a player's ghost. */
  accountOf(entity: EntityHandle): string {
    if (entity.kind !== this.layout.player.name) return '';
    const stay = this.sessions.byEntity.get(entity.id)?.stay ?? this.ghosts.stayOf(entity.id);
    return stay?.account ?? this.#accounts.get(entity) ?? '';
  }

  /** Spawns a player's entity with its saved components, or with null as a new one. */
  spawnPlayer(account: string, components: unknown): EntityHandle {
    const entity = this.entities.spawn(this.layout.player, {});
    this.#accounts.set(entity, account);
    if (components !== null) this.loadPlayer(entity, components);
    return entity;
  }

  /** `components` are as `toJson` gave them, perhaps for another version of the game. */
  loadPlayer(entity: EntityHandle, components: unknown): void {
    const { struct } = this.layout.player;
    const lanes = new Int32Array(struct.laneCount);
    struct.fit(components, lanes, 0, 'entities.player', this.onLoss);
    this.entities.overwrite(entity, lanes);
  }

  /** Call in each tick. The first region must store that `onStart` has run, even if that has changed nothing. */
  start(): void {
    this.#isStartUnstored ||= !this.hasStarted && this.region === 0;
    this.wantsCommit ||= this.#isStartUnstored;
    this.hasStarted = true;
  }

  skipLostIds(crashes: number): void {
    this.#serials.skipLost(crashes);
    this.#tickets.skipLost(crashes);
  }

  /** Its checkpoint has been deleted, but what it spawned before may live on in other regions. */
  beginAgain(lives: number): void {
    this.#serials.skipLives(lives);
    this.#tickets.skipLives(lives);
    this.hasStarted = this.layout.regions.count > 1;
  }

  /** The serial number of the next entity that it spawns. */
  get nextSerial(): number {
    return this.#serials.serial;
  }

  /** Whether it differs from its last commit in anything that matters. The tick and the random numbers do not. */
  get hasChanges(): boolean {
    const { entities, timers, tasks, kept, sessions } = this;
    const isSame = entities.changes.isEmpty && timers.changes.isEmpty && tasks.changes.isEmpty && kept.changes.isEmpty;
    return !isSame || !this.#columns.isEmpty || this.#isStartUnstored || sessions.changed.size > 0;
  }

  /** Between ticks only. It must be encoded before the region goes on. */
  checkpoint(isFinal: boolean, withHistory = isFinal): Partial<Checkpoint> {
    return {
      ...this.#counters(),
      contents: packAll(this, isFinal),
      tasks: this.tasks.save(),
      kept: this.kept.save(),
      departures: this.departures.save(),
      ...(isFinal ? { broadcasts: this.broadcasts.save() } : {}),
      ...(withHistory ? { history: this.history.save() } : {}),
    };
  }

  /** As `checkpoint`, but only what has changed since this or `clearChanges` was last called. */
  takeChanges(): Omit<Changes<Partial<Checkpoint>>, 'removedLeavers' | 'removedOutbox'> {
    const [entities, timers, tasks, kept] = [this.entities, this.timers, this.tasks, this.kept].map(({ changes }) =>
      changes.take(),
    );
    const sessions = [...this.sessions.changed];
    this.#isStartUnstored = false;
    this.sessions.changed.clear();
    return {
      written: {
        ...this.#counters(),
        contents: packWritten(this, entities.written, timers.written, sessions),
        tasks: this.tasks.save(tasks.written),
        kept: this.kept.save(kept.written),
        departures: this.departures.takeUnstored(),
      },
      columns: this.#columns.take(),
      removedEntities: entities.removed,
      removedTimers: timers.removed,
      removedTasks: tasks.removed,
      removedKept: kept.removed,
    };
  }

  /** Counts all that it holds as stored. */
  clearChanges(): void {
    for (const { changes } of [this.entities, this.timers, this.tasks, this.kept]) changes.take();
    this.sessions.changed.clear();
    this.departures.takeUnstored();
    this.#columns.clear();
  }

  /** An exact copy, but for its ghosts. Equal states give copies with equal checkpoints, whatever their history. */
  copy(): RegionState {
    const checkpoint = checkpointCodec.decode(checkpointCodec.encode(this.checkpoint(true)));
    return atOnce(
      RegionState.restore(this.layout, checkpoint, { epoch: this.epoch, isFinal: true, nowTick: this.time.tick }),
    );
  }

  #counters(): Partial<Checkpoint> {
    if (this.time.isRunning) throw new Error('a region cannot be stored in the middle of a tick');
    return {
      version: CHECKPOINT_VERSION,
      region: this.region,
      regionCount: this.layout.regions.count,
      epoch: this.epoch,
      hasStarted: this.hasStarted,
      nextSerial: this.nextSerial,
      nextTicket: this.#tickets.serial,
      nextOrder: this.entities.nextOrder,
      fanOutClearTick: this.fanOutClearTick,
      randomLanes: bytesOf(this.random.state),
    };
  }
}
