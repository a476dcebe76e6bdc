import { bytesOf, checkpointCodec, lanesOf, MAX_REGIONS, type Checkpoint } from '@fraynet/proto';
import { MalformedError, type EntityId, type GameLayout, type OnLoss } from '@fraynet/schema';
import { DEFAULT_POLICY, type Policy } from '@fraynet/transport';
import { Random, SpatialQueries } from '@fraynet/world';
import { ArrivalLog } from './arrival-log.ts';
import { Broadcasts } from './broadcasts.ts';
import { packAll, unpack } from './contents.ts';
import { Departures } from './departures.ts';
import { Entities, OWN } from './entities.ts';
import { Ghosts } from './ghosts.ts';
import { IdCounter } from './id-counter.ts';
import { PositionHistory } from './rewind/position-history.ts';
import { Sessions } from './sessions.ts';
import { atOnce, type Sliced } from './sliced.ts';
import { Tasks } from './tasks.ts';
import { TickState } from './tick-state.ts';
import { Timers } from './timers.ts';
import type { Witness } from './witness.ts';

const CHECKPOINT_VERSION = 1;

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
  /** Otherwise the region ran on after the checkpoint. */
  readonly isFinal: boolean;
  readonly nowTick: number;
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
  readonly arrivals = new ArrivalLog();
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
    this.timers = new Timers(this.#tickets);
    this.tasks = new Tasks(layout, this.#tickets);
    this.broadcasts = new Broadcasts(layout.tickHz);
  }

  /**
   * Opens a checkpoint, also one from an earlier version of the game.
   * Throws `MalformedError` or `MalformedRowsError`.
   */
  static *restore(
    layout: GameLayout,
    checkpoint: Checkpoint,
    { epoch, isFinal, nowTick, onLoss }: Restoring,
  ): Sliced<RegionState> {
    const { version, region, regionCount, contents } = checkpoint;
    if (version !== CHECKPOINT_VERSION)
      throw new MalformedError(`the checkpoint has version ${version}, and this Fraynet reads ${CHECKPOINT_VERSION}`);
    if (!contents) throw new MalformedError('the checkpoint has no contents');
    if (regionCount > layout.regions.count) {
      throw new MalformedError(
        `the stored world has ${regionCount} regions, and the game only ${layout.regions.count}; give it as many again`,
      );
    }
    const firstSerial = checkpoint.nextSerial;
    const state = new RegionState(layout, { region, epoch, tick: contents.tick, seed: 0, firstSerial, onLoss });
    state.#tickets.serial = checkpoint.nextTicket;
    state.hasStarted = checkpoint.hasStarted;
    state.fanOutClearTick = checkpoint.fanOutClearTick;
    state.entities.nextOrder = checkpoint.nextOrder;
    state.random.state.set(lanesOf(checkpoint.randomLanes, state.random.state.length));
    yield* unpack(state, contents, { isStale: !isFinal, nowTick });
    if (checkpoint.history.length > 0) state.entities.locateMoved();
    state.history.load(checkpoint.history);
    state.tasks.load(checkpoint.tasks, state.onLoss);
    state.arrivals.merge(checkpoint.arrivalF64s);
    state.broadcasts.load(checkpoint.broadcasts);
    for (const { region: to, tick, parcel, position, entities, accounts } of checkpoint.departures)
      state.departures.add({ region: to, tick, parcel: new Uint8Array(parcel), position, entities, accounts });
    if (!isFinal) state.skipLostIds(epoch - checkpoint.epoch);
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

  /** Between ticks only. It must be encoded before the region goes on. */
  checkpoint(isFinal: boolean, withHistory = isFinal): Partial<Checkpoint> {
    if (this.time.isRunning) throw new Error('a checkpoint cannot be taken in the middle of a tick');
    return {
      version: CHECKPOINT_VERSION,
      region: this.region,
      regionCount: this.layout.regions.count,
      epoch: this.epoch,
      contents: packAll(this, isFinal),
      hasStarted: this.hasStarted,
      nextSerial: this.#serials.serial,
      nextTicket: this.#tickets.serial,
      nextOrder: this.entities.nextOrder,
      fanOutClearTick: this.fanOutClearTick,
      randomLanes: bytesOf(this.random.state),
      tasks: this.tasks.save(),
      departures: this.departures.save(),
      arrivalF64s: this.arrivals.save(),
      ...(isFinal ? { broadcasts: this.broadcasts.save() } : {}),
      ...(withHistory ? { history: this.history.save() } : {}),
    };
  }

  /** An exact copy, but for its ghosts. Equal states give copies with equal checkpoints, whatever their history. */
  copy(): RegionState {
    const checkpoint = checkpointCodec.decode(checkpointCodec.encode(this.checkpoint(true)));
    return atOnce(
      RegionState.restore(this.layout, checkpoint, { epoch: this.epoch, isFinal: true, nowTick: this.time.tick }),
    );
  }
}
