import { Phase, type RegionClaim, type RegionMessage } from '@fraynet/bus';
import type { Changes, Checkpoint } from '@fraynet/store';
import { MAX_ENTITIES } from '@fraynet/world';
import type { Searched } from '../cluster/searches.ts';
import { ZONE_LOST } from '../region/effects/tasks.ts';
import type { RegionState } from '../region/region-state.ts';
import { Recorder } from '../replay/recorder.ts';
import type { RegionJournal } from '../storage/region-journal.ts';
import type { RegionRecord } from '../storage/region-record.ts';
import type { ZoneParts } from '../zone-parts.ts';
import { Committer, type Storable } from './committer.ts';
import { RegionTraffic } from './region-traffic.ts';

/** How long it waits for a gateway's inputs that are late. */
const GRACE_TICKS = 1;
/** Clients send a tick early, so most inputs are there already. A wait delays every player, so it must help this many. */
const WORTH_WAITING_SHARE = 0.01;
/** After a live move, gateways get this long to send the inputs for the ticks that it is about to catch up on. */
const MOVED_WAIT_TICKS = 2;
/** The other zones get this long to hear that `onStart` is about to run. */
const BEGINNING_MS = 20;
const STOPPED_MS = 10;
/** What an entity adds to a region's load, where a player adds 1. */
const ENTITY_LOAD = 0.05;

/** A region as a zone has taken it from the store. */
export interface RegionLease {
  readonly state: RegionState;
  readonly record: RegionRecord;
  readonly journal: RegionJournal;
  /** What the state was restored from, as of its last commit. */
  readonly checkpoint: Checkpoint | undefined;
  /** Whether the journal cannot go on from that checkpoint, which is of another version or schema. */
  readonly needsCheckpoint: boolean;
  /** What a checkpoint of version 1 had yet to deliver. */
  readonly message?: readonly { readonly region: number; readonly message: RegionMessage }[];
}

/**
 * One region, for as long as this zone owns it. Each tick is `beginTick`, the game's calls, and `endTick`, which takes a
 * commit if anything waits for one. Nothing but what viewers are shown leaves before that commit is in the store.
 */
export class RegionHost implements Storable, Searched {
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
  /** The zone that is to take it, or '' for any. */
  successor: string | undefined;
  readonly #zone: ZoneParts;
  readonly #incarnation: number;
  #recorder: Recorder | undefined;
  #notBeforeMs = -Infinity;
  /** It stops once the store has taken a commit since then, as it would stand still for as long as the store is away. */
  #askedToMoveMs = Infinity;
  #claim: RegionClaim | undefined;
  /** Whether that was made in the present sleep, and so still holds. */
  #isClaimAsleep = false;
  #hasSlept = false;
  #reviewedTick = -Infinity;
  #waitingSinceTick: number;

  /** Throws `MalformedError`, `MalformedRowsError` or `DamagedError`. */
  constructor(zone: ZoneParts, tenure: RegionLease) {
    const { state, record, checkpoint } = tenure;
    const hasCrashed = !record.wasReleased && record.epoch > 1;
    this.region = state.region;
    this.state = state;
    this.#zone = zone;
    this.#incarnation =
      record.wasReleased && checkpoint && checkpoint.version > 1 ? checkpoint.incarnation : record.epoch;
    this.traffic = new RegionTraffic(zone, state, this.#incarnation);
    if (checkpoint) {
      this.traffic.saver.leavers.load(checkpoint.leavers);
      this.traffic.neighbours.load(checkpoint, hasCrashed);
    }
    for (const { region, message } of tenure.message ?? []) this.traffic.neighbours.send(region, message);
    this.committer = new Committer(zone, tenure, this);
    this.#waitingSinceTick = this.#findOldestWait();
    this.#begin(hasCrashed);
  }

  /** The same object for as long as it says the same. */
  get claim(): RegionClaim {
    if (this.#claim && this.#isClaimAsleep) return this.#claim;
    const { region, epoch, sessions, entities, ghosts } = this.state;
    const claim = {
      region,
      epoch,
      incarnation: this.#incarnation,
      phase: this.isRunning ? Phase.running : Phase.starting,
      load: 1 + sessions.byEntity.size + ENTITY_LOAD * (entities.store.size - ghosts.size),
      waitingSinceTick: this.#isEmptyHanded
        ? 0
        : Math.min(this.#waitingSinceTick, this.traffic.neighbours.outbox.floorTick),
      successor: '',
      isFull: entities.store.size >= MAX_ENTITIES || this.state.kept.isFull,
      isBeginning: this.#isBeginning,
    };
    const last = this.#claim;
    this.#isClaimAsleep = this.sleepsUntilTick > 0;
    const isSame = last && Object.entries(claim).every(([name, value]) => last[name as keyof RegionClaim] === value);
    return isSame ? last : (this.#claim = claim);
  }

  get nextUpdateMs(): number {
    if (!this.isRunning) return this.#zone.nowMs + STOPPED_MS;
    const { time, sessions } = this.state;
    const tick = time.tick + 1;
    const mayWait = sessions.byEntity.size > 0 && this.traffic.gateways.isAwaitingInputs;
    const waits = mayWait && sessions.rows.lackInputs(tick, WORTH_WAITING_SHARE);
    return Math.max(this.#notBeforeMs, this.#zone.ticks.dueMs(tick + (waits ? GRACE_TICKS : 0)));
  }

  get tick(): number {
    return this.state.time.tick;
  }

  get hasChanges(): boolean {
    const { neighbours, saver } = this.traffic;
    return this.state.hasChanges || neighbours.hasChanges || !saver.leavers.changes.isEmpty;
  }

  whereIs(account: string): number | undefined {
    const { saver, admissions, offlineDelivery, neighbours } = this.traffic;
    const isClaiming = admissions.isClaiming(account) || offlineDelivery.isClaiming(account);
    const isHere = this.state.sessions.byAccount.has(account) || saver.leavers.has(account) || isClaiming;
    return isHere ? this.region : neighbours.outbox.regionOf(account);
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
    // Only replies have a use for this, so it does not keep an idle region from sleeping.
    if (storedTick > state.storedTick && state.sessions.byEntity.size > 0)
      traffic.arrive({ type: 'stored', tick: storedTick });
    if (tick - this.#reviewedTick >= this.#zone.layout.tickHz) this.#review(tick);
    traffic.beginTick(tick);
    return true;
  }

  endTick(isWatched: boolean): void {
    const { state, traffic, committer } = this;
    const { counters, layout } = this.#zone;
    const isSendTick = state.time.tick % layout.ticksPerSend === 0;
    const isMoving = this.successor !== undefined;
    traffic.endTick(isWatched, committer.isFree && !isMoving ? committer.latencyMs : undefined);
    counters.add('ticks');
    this.#recorder?.update();
    if (this.#askedToMoveMs === -Infinity || (this.#mayStop && isSendTick && !committer.isWriting)) {
      this.#stop();
      return;
    }
    if (state.sessions.byEntity.size > 0) traffic.saver.update();
    if (!traffic.saver.leavers.isEmpty) traffic.saver.leavers.update(committer.storedTick);
    if (state.kept.size > 0) traffic.offlineDelivery.update();
    if (this.#leavesGap) committer.retry();
    else this.#commit(isMoving && !this.#mayStop && committer.isFree);
    for (const border of traffic.neighbours.takeHeld()) traffic.receiveBorder(border);
    if (isSendTick && !isWatched && !isMoving && this.#isIdle) this.#sleep();
  }

  /** Begins a tick of its systems while it sleeps, unless it has had that tick. Returns whether it has. */
  beginIdleTick(tick: number): boolean {
    if (tick <= this.state.time.tick) return false;
    this.traffic.region.setPolicy(this.#zone.policy);
    this.traffic.region.beginIdleTick(tick);
    return true;
  }

  /** Call before giving it anything to do. */
  wake(): void {
    this.sleepsUntilTick = 0;
    this.#isClaimAsleep = false;
  }

  takeChanges(): Changes<Partial<Checkpoint>> {
    const { neighbours, saver } = this.traffic;
    const changes = this.state.takeChanges();
    const [leavers, outbox] = [saver.leavers.changes.take(), neighbours.outbox.changes.take()];
    const written = {
      ...changes.written,
      leavers: saver.leavers.save(leavers.written),
      outbox: neighbours.outbox.save(outbox.written),
      lastMessageSerial: neighbours.outbox.lastSerial,
      receipts: neighbours.takeReceipts(),
    };
    return { ...changes, written, removedLeavers: leavers.removed, removedOutbox: outbox.removed };
  }

  checkpoint(isFinal: boolean): Partial<Checkpoint> {
    const { neighbours, saver } = this.traffic;
    return {
      ...this.state.checkpoint(isFinal),
      leavers: saver.leavers.save(),
      outbox: neighbours.outbox.save(),
      lastMessageSerial: neighbours.outbox.lastSerial,
      receipts: neighbours.saveReceipts(),
      ...(isFinal ? { incarnation: this.#incarnation, channels: neighbours.saveChannels() } : {}),
    };
  }

  noteCommit(): () => void {
    const { traffic, state, committer } = this;
    const tellNeighbours = traffic.neighbours.noteCommit();
    return () => {
      if (!this.isRunning) return;
      tellNeighbours();
      traffic.release(committer.storedTick);
      // A tick has ended meanwhile, and need not wait for the end of the next.
      const isAwaited = state.wantsCommit && state.time.tick > committer.storedTick;
      if (isAwaited && !traffic.neighbours.hasFreshMessages && !this.#leavesGap) this.#commit(false);
    };
  }

  /** It does nothing more, in the store or on the bus. */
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

  /** A move and a handoff each begin at a send with no commit in flight, which one commit after another would never leave. */
  get #leavesGap(): boolean {
    if (this.successor === undefined) return this.traffic.handoffs.wantsTurn && !this.traffic.handoffs.isFrozen;
    return this.#mayStop && !this.committer.isCompacting;
  }

  get #isEmptyHanded(): boolean {
    return this.traffic.neighbours.outbox.isEmpty && this.state.tasks.size === 0;
  }

  /** Whether its next ticks would do nothing, unless a timer fires or a system acts. */
  get #isIdle(): boolean {
    const { state, traffic, committer } = this;
    const isEmpty = state.sessions.byEntity.size + state.ghosts.size + state.tasks.size + state.kept.size === 0;
    return isEmpty && !this.#recorder && !traffic.handoffs.hasStrays && traffic.isQuiet && committer.isSettled;
  }

  #begin(hasCrashed: boolean): void {
    const { state, traffic } = this;
    const { log, counters, nowMs, layout, replays } = this.#zone;
    const { region, epoch, sessions, entities, tasks } = state;
    if (hasCrashed) {
      counters.add('takeovers');
      for (const { id } of tasks.all()) traffic.arrive({ type: 'task', id, outcome: ZONE_LOST });
    } else if (sessions.byEntity.size > 0) {
      this.#notBeforeMs = nowMs + MOVED_WAIT_TICKS * layout.tickMs;
    }
    if (this.#hasWorldMigrations) traffic.arrive({ type: 'migrate', last: this.#zone.patches.lastWorldMigration });
    if (this.#isBeginning) this.#notBeforeMs = nowMs + BEGINNING_MS;
    for (const session of sessions.byEntity.values()) traffic.welcome(session);
    if (replays) this.#recorder = new Recorder(this.#zone, replays, traffic.region);
    const counts = { players: sessions.byEntity.size, entities: entities.store.size };
    log.info({ region, epoch, ...counts }, hasCrashed ? 'running a region from its last commit' : 'running a region');
  }

  #chooseTick(): number {
    const { ticks, nowMs, counters, log, policy, health } = this.#zone;
    const tick = this.state.time.tick + 1;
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
      log.warn(
        { region: this.region, skipped, tick: tick + skipped },
        'a region fell too far behind to catch up, and skips ticks',
      );
    }
    return tick + skipped;
  }

  /** Once a second it works out what it has long had under way, and tells the region what has changed around it. */
  #review(tick: number): void {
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
    const { tasks, time } = this.state;
    const { outbox } = this.traffic.neighbours;
    outbox.floorTick = Infinity;
    return Math.max(1, Math.min(time.tick, outbox.oldestTick, tasks.oldestTick));
  }

  #commit(mustWrite: boolean): void {
    const { state } = this;
    const isAwaited = state.wantsCommit;
    state.wantsCommit = false;
    if (!this.committer.update(isAwaited, mustWrite)) state.wantsCommit ||= isAwaited;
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
