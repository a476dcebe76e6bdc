import { Phase, type Checkpoint, type Muster, type MusterAnswer, type RegionClaim } from '@fraynet/proto';
import { MAX_ENTITIES } from '@fraynet/world';
import { dropOutdated } from '../region/handoffs.ts';
import type { RegionState } from '../region/region-state.ts';
import { ZONE_LOST } from '../region/task-outcomes.ts';
import { Recorder } from '../replay/recorder.ts';
import type { RegionRecord } from '../storage/region-record.ts';
import type { ZoneParts } from '../zone-parts.ts';
import { Checkpointer, type Capture } from './checkpointer.ts';
import { MusterCall, MusterDebts } from './muster.ts';
import { RegionTraffic } from './region-traffic.ts';

/** How long it waits for a gateway's inputs that are late. */
const GRACE_TICKS = 1;
/** Clients send a tick early, so most inputs are there already. A wait delays every player, so it must help this many. */
const WORTH_WAITING_SHARE = 0.01;
/** After a live move, gateways get this long to send the inputs for the ticks that it is about to catch up on. */
const MOVED_WAIT_TICKS = 2;
const IDLE_MS = 10;
/** What an entity adds to a region's load, where a player adds 1. */
const ENTITY_LOAD = 0.05;
/** Regions' ticks may be this far apart. */
const SETTLED_MARGIN_SECONDS = 2;

export interface Tenure {
  readonly state: RegionState;
  readonly record: RegionRecord;
  /** What the state was restored from. */
  readonly checkpoint: Checkpoint | undefined;
}

/** One region, for as long as this zone owns it: from the muster after a crash, through its ticks, to its release. */
export class RegionHost {
  readonly state: RegionState;
  readonly traffic: RegionTraffic;
  readonly checkpointer: Checkpointer;
  /** Set to release it after the next tick: the zone that is to take it, or '' for any. */
  successor: string | undefined;
  readonly #zone: ZoneParts;
  readonly #incarnation: number;
  readonly #debts: MusterDebts;
  /** Undefined once the region may run. */
  #muster: MusterCall | undefined;
  #recorder: Recorder | undefined;
  #isStopped = false;
  #notBeforeMs = -Infinity;
  #hasTicked = false;
  #settledTick = 0;
  /** Until `onStart` is in a checkpoint a crash would run it again, so what it has spawned must stay. */
  #isStartDurable: boolean;

  /** Throws `MalformedError`, `MalformedRowsError` or `DamagedError`. */
  constructor(zone: ZoneParts, { state, record, checkpoint }: Tenure) {
    const released = record.wasReleased ? checkpoint : undefined;
    this.state = state;
    this.#zone = zone;
    this.#incarnation = released?.incarnation ?? record.epoch;
    this.#isStartDurable = state.hasStarted || state.region !== 0;
    this.traffic = new RegionTraffic(zone, state, this.#incarnation, released);
    this.traffic.clerk.leavers.load(checkpoint?.leavers ?? [], released ? undefined : zone.ticks.tickAt(zone.nowMs));
    this.checkpointer = new Checkpointer(zone, record);
    this.#debts = new MusterDebts(zone, state);
    released?.epochs.forEach((epoch, region) => {
      if (epoch > zone.directory.epochOf(region)) zone.directory.admits(region, epoch, zone.busClock.ms);
    });
    if (!released && record.epoch > 1) this.#muster = new MusterCall(zone, state);
    else this.#begin(false);
  }

  get isRunning(): boolean {
    return !this.#muster && !this.#isStopped;
  }

  get isMustering(): boolean {
    return this.#muster !== undefined;
  }

  get claim(): RegionClaim {
    const { region, epoch, sessions, entities, ghosts } = this.state;
    const load = 1 + sessions.byEntity.size + ENTITY_LOAD * (entities.store.size - ghosts.size);
    const phase = this.isRunning ? Phase.running : Phase.starting;
    return {
      region,
      epoch,
      incarnation: this.#incarnation,
      phase,
      load,
      settledTick: this.#settledTick,
      successor: '',
      isFull: entities.store.size >= MAX_ENTITIES,
    };
  }

  get nextUpdateMs(): number {
    if (!this.isRunning) return this.#zone.nowMs + IDLE_MS;
    const { time, sessions } = this.state;
    const tick = time.tick + 1;
    const waits = this.traffic.gateways.isAwaitingInputs && sessions.seats.lackInputs(tick, WORTH_WAITING_SHARE);
    return Math.max(this.#notBeforeMs, this.#zone.ticks.dueMs(tick + (waits ? GRACE_TICKS : 0)));
  }

  /** Where the account is, if this region has it or has just handed it off. */
  whereIs(account: string): number | undefined {
    const { sessions, departures, region } = this.state;
    const { clerk, admissions } = this.traffic;
    if (sessions.byAccount.has(account) || clerk.leavers.has(account) || admissions.isClaiming(account)) return region;
    const departure = departures.ofAccount(account);
    return departure && departures.frozen.has(departure) ? departure.region : undefined;
  }

  receiveMuster(zone: string, muster: Muster): void {
    if (muster.region !== this.state.region) this.#debts.receive(zone, muster);
  }

  receiveMusterAnswer(answer: MusterAnswer): void {
    this.#muster?.receive(answer);
  }

  /** Runs at most one tick, so that a zone that is catching up reads the bus between its ticks. */
  update(isWatched: boolean): void {
    if (this.#isStopped) {
      this.checkpointer.release(() => this.#capture(true));
    } else if (this.#muster) {
      if (this.#debts.wantsCheckpoint) this.checkpointer.update(true, () => this.#capture(false));
      if (this.#muster.update()) this.#begin(true);
    } else if (this.#zone.nowMs >= this.nextUpdateMs) {
      this.#tick(isWatched);
    }
  }

  /** It does nothing more, in the store or on the bus. */
  abandon(): void {
    this.traffic.stop();
    this.checkpointer.stop();
    this.#recorder?.stop();
  }

  #begin(hasCrashed: boolean): void {
    const { state, traffic } = this;
    const { log, counters, nowMs, layout, replays } = this.#zone;
    const { region, epoch, sessions, entities, tasks } = state;
    this.#muster = undefined;
    if (hasCrashed) {
      counters.add('takeovers');
      counters.add('outdated_copies', dropOutdated(state));
      for (const task of tasks.all()) {
        // A player's wait until its record has been read.
        task.isLost = true;
        if (!sessions.byEntity.has(task.entity)) traffic.arrive({ type: 'task', id: task.id, outcome: ZONE_LOST });
      }
    } else if (sessions.byEntity.size > 0) {
      this.#notBeforeMs = nowMs + MOVED_WAIT_TICKS * layout.tickMs;
    }
    for (const session of sessions.byEntity.values()) traffic.welcome(session);
    if (replays) this.#recorder = new Recorder(this.#zone, replays, traffic.region);
    const counts = { players: sessions.byEntity.size, entities: entities.store.size };
    log.info(
      { region, epoch, ...counts },
      hasCrashed ? 'running a region from its last checkpoint' : 'running a region',
    );
  }

  #tick(isWatched: boolean): void {
    const { ticks, nowMs, layout, counters, log, policy, health } = this.#zone;
    const { time, region } = this.state;
    let tick = time.tick + 1;
    const skipped = ticks.tickAt(nowMs) - tick;
    if (this.#hasTicked) health.note(nowMs - this.nextUpdateMs);
    // The cluster's timeline does not wait.
    if (skipped > 0 && nowMs - ticks.dueMs(tick) > policy.catchUpMs) {
      tick += skipped;
      if (this.#hasTicked) counters.add('ticks_skipped', skipped);
      if (this.#hasTicked)
        log.warn({ region, skipped, tick }, 'a region fell too far behind to catch up, and skips ticks');
    } else if (skipped > 0) {
      counters.add('ticks_caught_up');
    }
    this.#hasTicked = true;
    this.traffic.tick(tick, { isWatched, mayHandOff: this.#isStartDurable });
    counters.add('ticks');
    this.#recorder?.update();
    if (this.successor !== undefined && !this.checkpointer.isBusy && tick % layout.ticksPerSend === 0) {
      this.#isStopped = true;
      this.traffic.stop();
      this.#recorder?.stop();
      this.checkpointer.release(() => this.#capture(true));
      return;
    }
    if (this.successor === undefined || this.#debts.wantsCheckpoint)
      this.checkpointer.update(this.#debts.wantsCheckpoint, () => this.#capture(false));
    this.traffic.afterTick();
  }

  #capture(isFinal: boolean): Capture {
    const { state, traffic } = this;
    const { directory, layout } = this.#zone;
    const regions = Array.from({ length: layout.regions.count }, (_, region) => region);
    if (!this.#muster) {
      const settledTick = Math.min(...regions.map((region) => directory.get(region)?.settledTick ?? 0));
      traffic.region.forget(settledTick - SETTLED_MARGIN_SECONDS * layout.tickHz);
    }
    const checkpoint = { ...state.checkpoint(isFinal), leavers: traffic.clerk.leavers.save() };
    const epochs = regions.map((region) => directory.epochOf(region));
    const underWay = isFinal ? { incarnation: this.#incarnation, channels: traffic.neighbours.save(), epochs } : {};
    const settledTick = state.departures.frozen.values().next().value?.tick ?? state.time.tick;
    const { hasStarted } = state;
    const tellNeighbours = traffic.neighbours.noteCheckpoint();
    const answerMusters = this.#debts.noteCheckpoint(checkpoint.arrivalF64s ?? new Uint8Array(0));
    return {
      checkpoint: { ...checkpoint, ...underWay },
      onCommit: () => {
        this.#settledTick = settledTick;
        this.#isStartDurable ||= hasStarted;
        tellNeighbours();
        answerMusters();
      },
    };
  }
}
