import { checkpointCodec, MalformedRowsError, Phase, type Manifest, type RegionClaim } from '@fraynet/proto';
import { MalformedError } from '@fraynet/schema';
import { Random } from '@fraynet/world';
import { RegionHost } from '../host/region-host.ts';
import { RegionState } from '../region/region-state.ts';
import { inSlices, type Job, type RunningJob } from '../storage/jobs.ts';
import { readPast, RegionRecord } from '../storage/region-record.ts';
import { DamagedError } from '../storage/zone-store.ts';
import type { ZoneParts } from '../zone-parts.ts';
import { checkCheckpoint } from './checkpoint-checks.ts';
import { TakeoverTraces } from './takeover-traces.ts';
import { vacantMs } from './placement.ts';

const RETRY_MS = 250;
/** A release is announced until its successor is heard, or for this long. */
const RELEASED_MS = 1000;
/** An operator may have mended or deleted a damaged checkpoint by then. */
const BROKEN_MS = 10_000;
const MAX_LOSSES = 1024;

export interface WorldOptions {
  /** For the game's random numbers. */
  readonly seed: number;
  /** Where the counters of a new world start. Tests set these near the points where a narrower one would wrap. */
  readonly firstTick?: number;
  readonly firstSerial?: number;
}

/** A region that this zone speaks for but does not run. */
interface Notice {
  readonly claim: RegionClaim;
  readonly untilMs: number;
}

/** The regions that a zone holds: it claims and restores them, and lets go of those that it has released or lost. */
export class Tenures {
  readonly hosts = new Map<number, RegionHost>();
  /** Set when the next beacon should not wait. */
  hasNews = false;
  readonly #zone: ZoneParts;
  readonly #options: WorldOptions;
  readonly #seeds: Random;
  readonly #traces: TakeoverTraces;
  readonly #claims = new Map<number, { job?: RunningJob; notBeforeMs: number }>();
  readonly #notices = new Map<number, Notice>();
  readonly #losses = new Set<string>();

  constructor(zone: ZoneParts, options: WorldOptions) {
    this.#zone = zone;
    this.#options = options;
    this.#seeds = new Random(options.seed);
    this.#traces = new TakeoverTraces(zone);
  }

  /** Whether it has nothing left to hand over or to announce. */
  get isEmpty(): boolean {
    const isAwaited = ({ claim }: Notice): boolean => claim.phase === Phase.starting || claim.successor !== '';
    const isClaiming = [...this.#claims.values()].some(({ job }) => job?.isOver === false);
    return this.hosts.size === 0 && !isClaiming && ![...this.#notices.values()].some(isAwaited);
  }

  claims(): RegionClaim[] {
    return [...this.hosts.values(), ...this.#notices.values()].map(({ claim }) => claim);
  }

  /** Does nothing if it has the region, or is getting it. */
  claim(region: number): void {
    const { nowMs, jobs } = this.#zone;
    const attempt = this.#claims.get(region) ?? { notBeforeMs: -Infinity };
    if (this.hosts.has(region) || attempt.job?.isOver === false || nowMs < attempt.notBeforeMs) return;
    this.#claims.set(region, attempt);
    attempt.job = jobs.start(this.#attempt(region, attempt));
  }

  /** Lets go of each region that it has released, or that it has found to be another's. */
  update(): void {
    const { directory, nowMs, log, counters } = this.#zone;
    for (const [region, host] of this.hosts) {
      const { outcome } = host.checkpointer;
      if (host.isRunning) this.#traces.end(region);
      if (!outcome && directory.epochOf(region) <= host.state.epoch) continue;
      this.drop(region);
      const { successor } = host;
      if (outcome === 'released') {
        counters.add('regions_released');
        log.info({ region, successor }, 'released a region');
        this.#announce({ ...host.claim, phase: Phase.released, successor: successor ?? '' }, RELEASED_MS);
      } else if (host.isRunning || successor === undefined) {
        counters.add('regions_lost');
        log.warn({ region, epoch: host.state.epoch }, 'another zone has taken a region over');
      }
    }
    for (const [region, { claim, untilMs }] of this.#notices) {
      const hasPassed = directory.epochOf(region) > claim.epoch;
      if (!hasPassed && nowMs >= untilMs && claim.phase === Phase.broken) this.claim(region);
      else if (hasPassed || nowMs >= untilMs) this.#notices.delete(region);
    }
  }

  drop(region: number): void {
    this.#traces.end(region, 'it let the region go before running it');
    this.hosts.get(region)?.abandon();
    this.hosts.delete(region);
  }

  *#attempt(region: number, attempt: { notBeforeMs: number }): Job {
    const zone = this.#zone;
    const { store, directory } = zone;
    const owner = { owner: zone.id, clusterHash: zone.layout.clusterHash };
    const startMs = zone.nowMs;
    try {
      const record = yield* RegionRecord.claim(store, region, owner, (manifest) => this.#nextEpoch(region, manifest));
      if (record) this.#traces.begin(record, startMs);
      if (record) yield* this.#restore(record);
    } catch (thrown) {
      const isMalformed = thrown instanceof MalformedError || thrown instanceof MalformedRowsError;
      const error = isMalformed ? new DamagedError(thrown.message) : thrown;
      this.#traces.end(region, 'it could not restore the region');
      if (zone.storeFaults.report(error, 'take a region', { region }, zone.nowMs)) this.#notices.delete(region);
      else this.#announce({ ...this.#blankClaim(region, directory.epochOf(region)), phase: Phase.broken }, BROKEN_MS);
    }
    attempt.notBeforeMs = this.hosts.has(region) ? -Infinity : zone.nowMs + RETRY_MS;
  }

  #nextEpoch(region: number, { epoch, isReleased, clusterHash }: Manifest): number | undefined {
    const zone = this.#zone;
    if (zone.peers.hasRival(clusterHash)) return undefined;
    const known = zone.directory.epochOf(region);
    const isBroken = this.#notices.get(region)?.claim.phase === Phase.broken;
    // An owner that only the store knows of gets as long to be heard as any other.
    if (epoch > known) zone.directory.admits(region, epoch, zone.busClock.ms);
    const isVacant = epoch <= known && zone.busClock.isSteady && vacantMs(zone, region) >= 0;
    return isReleased || isVacant || isBroken ? Math.max(epoch, known) + 1 : undefined;
  }

  *#restore(record: RegionRecord): Job {
    const zone = this.#zone;
    const { layout, ticks, directory } = zone;
    const { region, epoch, wasReleased: isFinal } = record;
    const load = directory.get(region)?.load ?? 1;
    directory.admits(region, epoch, zone.busClock.ms);
    this.#announce({ ...this.#blankClaim(region, epoch), load }, Infinity);
    const bytes = yield* record.load();
    const checkpoint = bytes && checkpointCodec.decode(bytes);
    if (checkpoint) checkCheckpoint(checkpoint, record);
    this.#traces.step(region, 'restore', { checkpoint_bytes: bytes?.length ?? 0 });
    const { firstTick = 1, firstSerial = 1 } = this.#options;
    const lives = checkpoint ? 0 : (yield* readPast(zone.store, region)).lives;
    ticks.reach(checkpoint?.contents?.tick ?? 0, zone.nowMs);
    if (!ticks.isSet) ticks.reach(firstTick, zone.nowMs);
    const nowTick = ticks.tickAt(zone.nowMs);
    const onLoss = this.#noteLoss;
    const seed = this.#seeds.next() * 2 ** 52;
    const state = checkpoint
      ? yield* inSlices(RegionState.restore(layout, checkpoint, { epoch, isFinal, nowTick, onLoss }))
      : new RegionState(layout, { region, epoch, tick: nowTick - 1, seed, firstSerial, onLoss });
    if (!checkpoint) state.skipLostIds(epoch - 1);
    if (lives > 0) state.beginAgain(lives);
    this.hosts.set(region, new RegionHost(zone, { state, record, checkpoint }));
    this.#traces.step(region, 'muster', { players: state.sessions.byEntity.size });
    this.#notices.delete(region);
    this.hasNews = true;
  }

  #blankClaim(region: number, epoch: number): RegionClaim {
    return {
      region,
      epoch,
      incarnation: 0,
      phase: Phase.starting,
      load: 0,
      settledTick: 0,
      successor: '',
      isFull: false,
    };
  }

  #announce(claim: RegionClaim, forMs: number): void {
    this.#notices.set(claim.region, { claim, untilMs: this.#zone.nowMs + forMs });
    this.hasNews = true;
  }

  readonly #noteLoss = (path: string): void => {
    this.#zone.counters.drop('stored-value-unfit');
    if (this.#losses.has(path) || this.#losses.size >= MAX_LOSSES) return;
    this.#losses.add(path);
    this.#zone.log.warn({ path }, 'the game no longer has a place for something that was stored; it is left out');
  };
}
