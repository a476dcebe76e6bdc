import {
  changesCodec,
  checkpointCodec,
  MalformedRowsError,
  Phase,
  type Manifest,
  type RegionClaim,
} from '@fraynet/proto';
import { MalformedError } from '@fraynet/schema';
import { Random } from '@fraynet/world';
import { RegionHost, type Tenure } from '../host/region-host.ts';
import { foldChanges } from '../region/changes.ts';
import { CHECKPOINT_VERSION, RegionState } from '../region/region-state.ts';
import { inSlices, Shared, type Job, type RunningJob } from '../storage/jobs.ts';
import { RegionJournal } from '../storage/region-journal.ts';
import { readPast, RegionRecord } from '../storage/region-record.ts';
import { Upgrade } from '../storage/upgrade.ts';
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
/** More claims than this at once would wait at the store until they timed out. */
const MAX_CLAIMS = 32;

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
  /** Set when a host has come or gone. */
  hasChanged = false;
  readonly #zone: ZoneParts;
  readonly #options: WorldOptions;
  readonly #seeds: Random;
  readonly #histories: Random;
  readonly #upgrade: Shared<Upgrade>;
  readonly #traces: TakeoverTraces;
  readonly #claims = new Map<number, { job?: RunningJob; notBeforeMs: number }>();
  /** The regions that wait for a turn to be claimed, last first. */
  #wanted: number[] = [];
  #claiming = 0;
  #lastClaims: readonly RegionClaim[] = [];
  readonly #notices = new Map<number, Notice>();
  readonly #losses = new Set<string>();

  constructor(zone: ZoneParts, options: WorldOptions) {
    this.#zone = zone;
    this.#options = options;
    this.#seeds = new Random(options.seed);
    this.#histories = new Random(options.seed + 1);
    this.#upgrade = new Shared(() => Upgrade.read(zone.store, zone.layout.regions.count));
    this.#traces = new TakeoverTraces(zone);
  }

  /** Whether it has nothing left to hand over or to announce. */
  get isEmpty(): boolean {
    const isAwaited = ({ claim }: Notice): boolean => claim.phase === Phase.starting || claim.successor !== '';
    return this.hosts.size === 0 && this.#claiming === 0 && ![...this.#notices.values()].some(isAwaited);
  }

  /** The same array as last time if none has changed, which spares every listener the work of reading it. */
  claims(): readonly RegionClaim[] {
    const claims = [...this.hosts.values(), ...this.#notices.values()].map(({ claim }) => claim);
    const last = this.#lastClaims;
    if (claims.length !== last.length || claims.some((claim, i) => claim !== last[i])) this.#lastClaims = claims;
    return this.#lastClaims;
  }

  /** Claims these in their order, in place of any that it had yet to get to. */
  claimAll(regions: readonly number[]): void {
    this.#wanted = regions.toReversed();
    this.#claimWanted();
  }

  /** Lets go of each of these that it has released, or that it has found to be another's. */
  update(hosts: Iterable<RegionHost>): void {
    const { directory, nowMs, log, counters } = this.#zone;
    this.#claimWanted();
    for (const host of hosts) {
      const { region } = host;
      const { outcome } = host.committer;
      if (!outcome && directory.epochOf(region) <= host.state.epoch) continue;
      if (this.hosts.get(region) !== host) continue;
      host.abandon();
      this.hosts.delete(region);
      this.hasChanged = true;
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
      if (!hasPassed && nowMs >= untilMs && claim.phase === Phase.broken) this.#claim(region);
      else if (hasPassed || nowMs >= untilMs) this.#notices.delete(region);
    }
  }

  #claimWanted(): void {
    while (this.#claiming < MAX_CLAIMS && this.#wanted.length > 0) this.#claim(this.#wanted.pop() ?? 0);
  }

  /** Does nothing if it has the region, or is getting it. */
  #claim(region: number): void {
    const { nowMs, jobs } = this.#zone;
    const attempt = this.#claims.get(region) ?? { notBeforeMs: -Infinity };
    if (this.hosts.has(region) || attempt.job?.isOver === false || nowMs < attempt.notBeforeMs) return;
    this.#claims.set(region, attempt);
    this.#claiming++;
    attempt.job = jobs.start(this.#attempt(region, attempt));
  }

  *#attempt(region: number, attempt: { notBeforeMs: number }): Job {
    const zone = this.#zone;
    const { store, directory } = zone;
    const owner = { owner: zone.id, clusterHash: zone.layout.clusterHash, history: this.#newHistory() };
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
    this.#claiming--;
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
    const { directory } = zone;
    const { region, epoch } = record;
    const load = directory.get(region)?.load ?? 1;
    directory.admits(region, epoch, zone.busClock.ms);
    const isBeginning = region === 0 && !record.hasCheckpoint && zone.handlers.onStart !== undefined;
    this.#announce({ ...this.#blankClaim(region, epoch), load, isBeginning }, Infinity);
    const tenure = record.hasCheckpoint ? yield* this.#open(record) : yield* this.#beginAfresh(record);
    if (tenure) this.hosts.set(region, new RegionHost(zone, tenure));
    this.#traces.end(region, tenure ? undefined : 'another zone has claimed the region since');
    this.#notices.delete(region);
    this.hasNews = this.hasChanged = true;
  }

  /** Undefined if another zone has claimed the region since. */
  *#open(record: RegionRecord): Job<Tenure | undefined> {
    const zone = this.#zone;
    const { layout, ticks, store } = zone;
    const { region, epoch, wasReleased: isFinal } = record;
    const bytes = yield* record.load();
    const checkpoint = checkpointCodec.decode(bytes);
    checkCheckpoint(checkpoint, record);
    this.#traces.step(region, 'read journal', { checkpoint_bytes: bytes.length });
    const journal = new RegionJournal(store, record);
    const isOld = checkpoint.version < CHECKPOINT_VERSION;
    // The last owner has stopped, or has written no commit, and needs no shutting out.
    const commits = (isFinal || isOld ? [] : yield* journal.takeOver(checkpoint.epoch))?.map((bytes) =>
      changesCodec.decode(bytes),
    );
    if (!commits) return undefined;
    const latest = foldChanges(checkpoint, commits);
    checkCheckpoint(latest, record);
    this.#traces.step(region, 'restore', { commits: commits.length });
    const upgrade = isOld ? yield* this.#upgrade.get() : undefined;
    const nowTick = this.#nowTick(latest.contents?.tick ?? 0);
    const restoring = {
      epoch,
      isFinal,
      nowTick,
      onLoss: this.#noteLoss,
      journal: { commits, latest },
      admit: upgrade?.admit,
    };
    const state = yield* inSlices(RegionState.restore(layout, checkpoint, restoring));
    const tenure = {
      state,
      record,
      journal,
      checkpoint: latest,
      needsCheckpoint: isOld || latest.contents?.tickHz !== layout.tickHz,
    };
    if (!upgrade) return tenure;
    const { tick, ...upgraded } = yield* upgrade.apply(store, state, checkpoint);
    ticks.reach(tick, zone.nowMs);
    // A player must have no tick twice.
    state.time.tick = tick;
    return { ...tenure, ...upgraded };
  }

  *#beginAfresh(record: RegionRecord): Job<Tenure> {
    const { layout, store } = this.#zone;
    const { region, epoch } = record;
    const { lives } = yield* readPast(store, region);
    const { firstSerial = 1 } = this.#options;
    const seed = this.#seeds.next() * 2 ** 52;
    const state = new RegionState(layout, {
      region,
      epoch,
      tick: this.#nowTick(0) - 1,
      seed,
      firstSerial,
      onLoss: this.#noteLoss,
    });
    state.skipLostIds(epoch - 1);
    if (lives > 0) state.beginAgain(lives);
    return { state, record, journal: new RegionJournal(store, record), checkpoint: undefined, needsCheckpoint: false };
  }

  /** The timeline is at least as far on as anything that is stored. */
  #nowTick(storedTick: number): number {
    const { ticks, nowMs } = this.#zone;
    ticks.reach(storedTick, nowMs);
    if (!ticks.isSet) ticks.reach(this.#options.firstTick ?? 1, nowMs);
    return ticks.tickAt(nowMs);
  }

  #newHistory(): number {
    return 1 + Math.floor(this.#histories.next() * 2 ** 52);
  }

  #blankClaim(region: number, epoch: number): RegionClaim {
    return {
      region,
      epoch,
      incarnation: 0,
      phase: Phase.starting,
      load: 0,
      waitingSinceTick: 0,
      successor: '',
      isFull: false,
      isBeginning: false,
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
