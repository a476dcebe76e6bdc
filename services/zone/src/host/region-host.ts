/*
 * A `RegionHost` runs one region for as long as this zone holds its lease. It decides when the region ticks, commits,
 * sleeps and stops. `RegionTraffic` moves what enters and leaves, and `Committer` writes to the store.
 *
 * The zone calls it in this order:
 *
 *   1. Between ticks, what comes from the bus goes to `traffic`, after `wake`.
 *   2. From `nextUpdateMs` on, `beginTick` hands all that has arrived to the region.
 *   3. `GameCalls.finish` runs the game's code, for all the regions that have begun a tick.
 *   4. `endTick` sends what viewers are shown, and takes a commit if anything waits for one.
 *   5. Once the store has that commit, the tick's replies, saves, tasks, handoffs and durable messages are let go.
 *
 * So a crash never takes back anything that has left the region, apart from what viewers were shown. It ends with
 * `moveTo`, which stops it after a tick and writes a last checkpoint, or with `abandon` if another zone has taken it.
 */
import assert from 'node:assert/strict';
import { Phase, type RegionClaim, type RegionMessage } from '@fraynet/bus';
import type { Checkpoint } from '@fraynet/store';
import type { Searched } from '../cluster/searches.ts';
import { ZONE_LOST } from '../region/effects/tasks.ts';
import type { RegionState } from '../region/region-state.ts';
import { Recorder } from '../replay/recorder.ts';
import type { ZoneContext } from '../zone-context.ts';
import { Committer, type RegionStorage } from './committer.ts';
import type { RegionOutbox } from './neighbours/region-outbox.ts';
import { RegionTraffic } from './region-traffic.ts';
import type { Watcher } from './watchers.ts';

/** How long it waits for a gateway's inputs that are late. */
const GRACE_TICKS = 1;
/** A wait delays every player, and most inputs come a tick early. So it waits only if this share of them are missing. */
const WORTH_WAITING_SHARE = 0.01;
/** After a live move, gateways get this long to send the inputs for the ticks that it is about to catch up on. */
const MOVED_WAIT_TICKS = 2;
/** The other zones get this long to hear that `onStart` is about to run. */
const BEGINNING_MS = 20;
const STOPPED_MS = 10;
/** What an entity adds to a region's load, where a player adds 1. */
const ENTITY_LOAD = 0.05;

/** A region as a zone has taken it from the store. */
export interface RegionLease extends RegionStorage {
  readonly state: RegionState;
  /** What the state was restored from, as of its last commit. */
  readonly checkpoint?: Checkpoint;
  /** What a checkpoint of version 1 had yet to deliver. */
  readonly undelivered?: readonly { readonly region: number; readonly message: RegionMessage }[];
}

export class RegionHost implements Searched {
  readonly region: number;
  readonly state: RegionState;
  readonly traffic: RegionTraffic;
  readonly committer: Committer;
  /** False once it has stopped, to be released. */
  isRunning = true;
  hasTicked = false;
  /**
   * A region with nothing to do sleeps until this tick, unless it is woken; zero while it is awake. It then runs only the
   * game's systems, if there are any, and none of its own traffic.
   */
  sleepsUntilTick = 0;
  /** Set once it is to move: the zone that is to take it, or '' for any. */
  successor: string | undefined;
  readonly #zone: ZoneContext;
  /** The epoch at which the region last lost anything. A move keeps it. */
  readonly #incarnation: number;
  readonly #outbox: RegionOutbox;
  #recorder: Recorder | undefined;
  #notBeforeMs = -Infinity;
  /** It stops only once the store has taken a commit since then. If the store is away, it is better off running. */
  #askedToMoveMs = Infinity;
  #claim: RegionClaim | undefined;
  /** Whether the claim was made during the present sleep, and so still holds. */
  #isClaimAsleep = false;
  #hasSlept = false;
  #reviewedTick = -Infinity;
  #waitingSinceTick: number;

  /** Throws `MalformedError`, `MalformedRowsError` or `DamagedError`. */
  constructor(zone: ZoneContext, lease: RegionLease) {
    const { state, record, checkpoint } = lease;
    const hasCrashed = !record.wasReleased && record.epoch > 1;
    this.region = state.region;
    this.state = state;
    this.#zone = zone;
    this.#incarnation =
      record.wasReleased && checkpoint && checkpoint.version > 1 ? checkpoint.incarnation : record.epoch;
    const { leavers, neighbours } = (this.traffic = new RegionTraffic(zone, state, this.#incarnation));
    this.#outbox = neighbours.outbox;
    leavers.load(checkpoint?.leavers ?? []);
    if (checkpoint) neighbours.load(checkpoint, hasCrashed);
    for (const { region, message } of lease.undelivered ?? []) neighbours.send(region, message);
    this.committer = new Committer(zone, lease, this.traffic, () => this.#noteCommit());
    this.#waitingSinceTick = this.#findOldestWait();
    this.#begin(hasCrashed);
  }

  /** What the zone's beacons say of the region. It is the same object for as long as it says the same. */
  get claim(): RegionClaim {
    if (this.#claim && this.#isClaimAsleep) return this.#claim;
    const { region, epoch, playerCount, ownCount, isFull, tasks } = this.state;
    const isWaiting = !this.#outbox.isEmpty || tasks.size > 0;
    const claim = {
      region,
      epoch,
      incarnation: this.#incarnation,
      phase: this.isRunning ? Phase.running : Phase.starting,
      load: 1 + playerCount + ENTITY_LOAD * ownCount,
      waitingSinceTick: isWaiting ? Math.min(this.#waitingSinceTick, this.#outbox.floorTick) : 0,
      successor: '',
      isFull,
      isBeginning: this.#isBeginning,
    };
    const last = this.#claim;
    this.#isClaimAsleep = this.sleepsUntilTick > 0;
    const isSame = last && Object.entries(claim).every(([name, value]) => last[name as keyof RegionClaim] === value);
    return isSame ? last : (this.#claim = claim);
  }

  get nextUpdateMs(): number {
    if (!this.isRunning) return this.#zone.nowMs + STOPPED_MS;
    const { time, sessions, playerCount } = this.state;
    const tick = time.tick + 1;
    const mayWait = playerCount > 0 && this.traffic.gateways.isAwaitingInputs;
    const waits = mayWait && sessions.rows.lackInputs(tick, WORTH_WAITING_SHARE);
    return Math.max(this.#notBeforeMs, this.#zone.ticks.dueMs(tick + (waits ? GRACE_TICKS : 0)));
  }

  /** Whether the saves that `saveAll` asked for are written, and the game's tasks are over. */
  get hasFinishedWork(): boolean {
    return this.traffic.saver.isSettled && this.state.tasks.size === 0;
  }

  saveAll(): void {
    this.traffic.saver.saveAll();
  }

  whereIs(account: string): number | undefined {
    const { leavers, admissions, offlineDelivery } = this.traffic;
    const isClaiming = admissions.isClaiming(account) || offlineDelivery.claims.has(account);
    const isHere = this.state.sessionOf(account) !== undefined || leavers.has(account) || isClaiming;
    return isHere ? this.region : this.#outbox.regionOf(account);
  }

  hasPassed(account: string, loginEpoch: number): boolean {
    return this.state.departures.hasPassed(account, loginEpoch);
  }

  /** Asks for it to be released to a zone, or with '' to any. With `isForced` it stops even if the store seems away. */
  moveTo(successor: string, isForced = false): void {
    this.successor = successor;
    this.#askedToMoveMs = isForced ? -Infinity : this.#zone.nowMs;
  }

  /**
   * Begins a tick if one is due, and returns whether it has. It runs at most one, so that a zone that is catching up reads
   * the bus between its ticks.
   */
  beginTick(): boolean {
    if (!this.isRunning) this.committer.release();
    if (!this.isRunning || this.#zone.nowMs < this.nextUpdateMs) return false;
    const { state, traffic } = this;
    const { storedTick } = this.committer;
    const tick = this.#chooseTick();
    // Only replies wait for this, so a region with no players is spared it, and can sleep.
    if (storedTick > state.storedTick && state.playerCount > 0) traffic.arrive({ type: 'stored', tick: storedTick });
    if (tick - this.#reviewedTick >= this.#zone.layout.tickHz) this.#reviewConditions(tick);
    traffic.beginTick(tick);
    return true;
  }

  endTick(watchers: readonly Watcher[]): void {
    const { state, traffic, committer } = this;
    const { counters, layout } = this.#zone;
    const isSendTick = state.tick % layout.ticksPerSend === 0;
    const isMoving = this.successor !== undefined;
    assert(
      this.isRunning && committer.storedTick <= state.tick,
      'only a running region ticks, and never behind its store',
    );
    traffic.endTick(watchers, committer.isFree && !isMoving ? committer.latencyMs : undefined);
    counters.add('ticks');
    this.#recorder?.update();
    if (this.#askedToMoveMs === -Infinity || (this.#mayStop && isSendTick && !committer.isWriting)) {
      this.#stop();
      return;
    }
    traffic.updateRecords(committer.storedTick);
    if (this.#holdsCommitsBack) committer.retry();
    else this.#commit(isMoving && !this.#mayStop && committer.isFree);
    for (const border of traffic.neighbours.takeHeld()) traffic.receiveBorder(border);
    if (isSendTick && watchers.length === 0 && !isMoving && this.#isIdle) this.#sleep();
  }

  /** Begins a tick of its systems while it sleeps, unless it has had that tick. Returns whether it has. */
  beginIdleTick(tick: number): boolean {
    if (tick <= this.state.tick) return false;
    this.traffic.region.setPolicy(this.#zone.policy);
    this.traffic.region.beginIdleTick(tick);
    return true;
  }

  /** Call before giving it anything to do. */
  wake(): void {
    this.sleepsUntilTick = 0;
    this.#isClaimAsleep = false;
  }

  /** After this it does nothing more, in the store or on the bus. */
  abandon(): void {
    this.traffic.stop();
    this.committer.stop();
    this.#recorder?.stop();
  }

  get #isBeginning(): boolean {
    const { handlers } = this.#zone;
    const isStarting = !this.state.hasStarted && handlers.onStart !== undefined;
    return this.region === 0 && (isStarting || (!this.hasTicked && this.#hasWorldMigrations));
  }

  get #hasWorldMigrations(): boolean {
    return this.region === 0 && this.state.worldMigration < this.#zone.patches.lastWorldMigration;
  }

  get #mayStop(): boolean {
    return this.committer.writtenMs >= this.#askedToMoveMs;
  }

  /** A move or a handoff can begin only while no commit is in flight, so the next commit waits when one is ready to. */
  get #holdsCommitsBack(): boolean {
    if (this.successor === undefined) return this.traffic.handoffs.awaitsFreeCommit && !this.traffic.handoffs.isFrozen;
    return this.#mayStop && !this.committer.isCompacting;
  }

  /** Whether its next ticks would do nothing, unless a timer fires or a system acts. */
  get #isIdle(): boolean {
    const { state, traffic, committer } = this;
    return (
      state.isUnattended && !this.#recorder && !traffic.handoffs.hasStrays && traffic.isQuiet && committer.isSettled
    );
  }

  #begin(hasCrashed: boolean): void {
    const { state, traffic } = this;
    const { log, counters, nowMs, layout, replays } = this.#zone;
    const { region, epoch, playerCount, sessions, entities, tasks } = state;
    if (hasCrashed) {
      counters.add('takeovers');
      for (const { id } of tasks.all()) traffic.arrive({ type: 'task', id, outcome: ZONE_LOST });
    } else if (playerCount > 0) {
      this.#notBeforeMs = nowMs + MOVED_WAIT_TICKS * layout.tickMs;
    }
    if (this.#hasWorldMigrations) traffic.arrive({ type: 'migrate', last: this.#zone.patches.lastWorldMigration });
    if (this.#isBeginning) this.#notBeforeMs = nowMs + BEGINNING_MS;
    for (const session of sessions.byEntity.values()) traffic.welcome(session);
    if (replays) this.#recorder = new Recorder(this.#zone, replays, traffic.region);
    const counts = { players: playerCount, entities: entities.store.size };
    log.info({ region, epoch, ...counts }, hasCrashed ? 'running a region from its last commit' : 'running a region');
  }

  #chooseTick(): number {
    const { ticks, nowMs, counters, log, policy, health } = this.#zone;
    const tick = this.state.tick + 1;
    const skipped = Math.max(0, ticks.tickAt(nowMs) - tick);
    const [hasTicked, hasSlept] = [this.hasTicked, this.#hasSlept];
    this.hasTicked = true;
    this.#hasSlept = false;
    // With systems it has had every tick, and must go on doing so.
    if (hasSlept && !this.#zone.hasSystems) return tick + skipped;
    if (hasTicked) health.note(nowMs - this.nextUpdateMs);
    if (skipped === 0) return tick;
    if (nowMs - ticks.dueMs(tick) <= policy.catchUpMs) {
      counters.add('ticks_caught_up');
      return tick;
    }
    // The cluster's timeline does not wait.
    if (hasTicked) {
      counters.add('ticks_skipped', skipped);
      const fields = { region: this.region, skipped, tick: tick + skipped };
      log.warn(fields, 'a region fell too far behind to catch up, and skips ticks');
    }
    return tick + skipped;
  }

  /** Once a second, finds the region's oldest unfinished message or task, and tells it how the others stand. */
  #reviewConditions(tick: number): void {
    const { state, traffic } = this;
    const { settledTick } = this.#zone;
    const { backlogged } = traffic.neighbours;
    this.#reviewedTick = tick;
    this.#waitingSinceTick = this.#findOldestWait();
    const isOfUse =
      !state.departures.isEmpty || state.kept.size > 0 || backlogged.length + state.conditions.backlogged.length > 0;
    if (isOfUse) traffic.arrive({ type: 'conditions', conditions: { settledTick, backlogged } });
  }

  #findOldestWait(): number {
    const { tasks, tick } = this.state;
    this.#outbox.floorTick = Infinity;
    return Math.max(1, Math.min(tick, this.#outbox.oldestTick, tasks.oldestTick));
  }

  #commit(mustWrite: boolean): void {
    const { state } = this;
    const isAwaited = state.wantsCommit;
    state.wantsCommit = false;
    if (!this.committer.update(isAwaited, mustWrite)) state.wantsCommit ||= isAwaited;
  }

  /** Called as a commit is taken. Returns what to do once the store has it. */
  #noteCommit(): () => void {
    const { traffic, state, committer } = this;
    const tellNeighbours = traffic.neighbours.noteCommit();
    return () => {
      if (!this.isRunning) return;
      tellNeighbours();
      traffic.release(committer.storedTick);
      // A tick has ended meanwhile, and need not wait for the end of the next.
      const isAwaited = state.wantsCommit && state.tick > committer.storedTick;
      if (isAwaited && !traffic.neighbours.hasFreshMessages && !this.#holdsCommitsBack) this.#commit(false);
    };
  }

  #sleep(): void {
    const { time, timers, layout } = this.state;
    this.sleepsUntilTick = timers.size > 0 ? timers.nextDueTick(time.tick + layout.tickHz) : Infinity;
    this.#hasSlept = true;
  }

  #stop(): void {
    this.isRunning = false;
    this.traffic.stop();
    this.#recorder?.stop();
    this.committer.release();
  }
}
