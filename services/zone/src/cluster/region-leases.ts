import { MalformedRowsError, Phase, type RegionClaim } from '@fraynet/bus';
import { MalformedError } from '@fraynet/schema';
import type { Manifest } from '@fraynet/store';
import type { Attributes, Span } from '@fraynet/telemetry';
import { Random } from '@fraynet/world';
import { RegionHost, type RegionLease } from '../host/region-host.ts';
import { CHECKPOINT_VERSION, RegionState } from '../region/region-state.ts';
import { inSlices, Shared, type Job, type RunningJob } from '../storage/jobs.ts';
import { readRegion, RegionJournal } from '../storage/region-journal.ts';
import { readPast, RegionRecord } from '../storage/region-record.ts';
import { Upgrade } from '../storage/upgrade.ts';
import { DamagedError } from '../storage/zone-store.ts';
import type { ZoneParts } from '../zone-parts.ts';
import { isRefusedByAnother, vacantMs } from './placement.ts';

const RETRY_MS = 250;
/** A release is announced until its successor is heard, or for this long. */
const RELEASED_MS = 1000;
/** An operator may have mended or deleted a damaged checkpoint by then. */
const BROKEN_MS = 10_000;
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
export class RegionLeases {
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

  constructor(zone: ZoneParts, options: WorldOptions) {
    this.#zone = zone;
    this.#options = options;
    this.#seeds = new Random(options.seed);
    this.#histories = new Random(options.seed + 1);
    this.#upgrade = new Shared(() => Upgrade.read(zone.store, zone.patches.list.regionCount));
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
    let restMs = RETRY_MS;
    try {
      const record = yield* RegionRecord.claim(store, region, owner, (manifest) => this.#nextEpoch(region, manifest));
      if (record) this.#traces.begin(record, startMs);
      if (record) yield* this.#restore(record);
    } catch (thrown) {
      const isMalformed = thrown instanceof MalformedError || thrown instanceof MalformedRowsError;
      const error = isMalformed ? new DamagedError(thrown.message) : thrown;
      this.#traces.end(region, 'it could not restore the region');
      if (zone.storeFaults.report(error, 'take a region', { region }, zone.nowMs)) {
        this.#notices.delete(region);
      } else {
        restMs = BROKEN_MS;
        this.#announce({ ...this.#blankClaim(region, directory.epochOf(region)), phase: Phase.broken }, BROKEN_MS);
      }
    }
    this.#claiming--;
    attempt.notBeforeMs = this.hosts.has(region) ? -Infinity : zone.nowMs + restMs;
  }

  #nextEpoch(region: number, { epoch, isReleased, clusterHash }: Manifest): number | undefined {
    const zone = this.#zone;
    if (zone.peers.hasRival(clusterHash)) return undefined;
    const known = zone.directory.epochOf(region);
    const isBroken = this.#notices.get(region)?.claim.phase === Phase.broken;
    // An owner that only the store knows of gets as long to be heard as any other.
    if (epoch > known) zone.directory.admits(region, epoch, zone.busClock.ms);
    const isVacant =
      epoch <= known && (isRefusedByAnother(zone, region) || (zone.busClock.isSteady && vacantMs(zone, region) >= 0));
    return isReleased || isVacant || isBroken ? Math.max(epoch, known) + 1 : undefined;
  }

  *#restore(record: RegionRecord): Job {
    const zone = this.#zone;
    const { directory } = zone;
    const { region, epoch } = record;
    const { load = 1, epoch: heardEpoch } = directory.get(region) ?? {};
    directory.admits(region, epoch, zone.busClock.ms);
    const isBeginning = region === 0 && !record.hasCheckpoint && zone.handlers.onStart !== undefined;
    this.#announce({ ...this.#blankClaim(region, epoch), load, isBeginning }, Infinity);
    const tenure = record.hasCheckpoint ? yield* this.#open(record, heardEpoch) : yield* this.#beginAfresh(record);
    if (tenure) this.hosts.set(region, new RegionHost(zone, tenure));
    this.#traces.end(region, tenure ? undefined : 'another zone has claimed the region since');
    this.#notices.delete(region);
    this.hasNews = this.hasChanged = true;
  }

  /** Undefined if another zone has claimed the region since. `heardEpoch` is that of the owner that was last heard. */
  *#open(record: RegionRecord, heardEpoch: number | undefined): Job<RegionLease | undefined> {
    const zone = this.#zone;
    const { layout, ticks, store, patches } = zone;
    const { region, epoch, wasReleased: isFinal } = record;
    const journal = new RegionJournal(store, record);
    const onStep = (step: string, found: Record<string, number>): void => this.#traces.step(region, step, found);
    const stored = yield* readRegion(record, journal, { onStep });
    if (!stored) return undefined;
    const upgrade = stored.checkpoint.version < CHECKPOINT_VERSION ? yield* this.#upgrade.get() : undefined;
    yield* patches.learn(stored.rows.migration);
    const onUnfit = (error: Error): unknown =>
      zone.storeFaults.report(error, 'keep an entity in play', { region }, zone.nowMs);
    const own = yield* inSlices(patches.translator.region(stored, { admit: upgrade?.admit, onUnfit }));
    const { checkpoint } = own;
    const nowTick = this.#nowTick(own.rows.tick);
    const state = yield* inSlices(RegionState.restore(layout, own, { epoch, isFinal, nowTick }));
    if (heardEpoch !== checkpoint.epoch) state.skipIdsUntil(zone.unixMs());
    const tenure = { state, record, journal, checkpoint, needsCheckpoint: own !== stored };
    if (!upgrade) return tenure;
    const { tick, ...upgraded } = yield* upgrade.apply(store, patches.translator, state, checkpoint);
    ticks.reach(tick, zone.nowMs);
    // A player must have no tick twice.
    state.time.tick = tick;
    return { ...tenure, ...upgraded };
  }

  *#beginAfresh(record: RegionRecord): Job<RegionLease> {
    const zone = this.#zone;
    const { layout, store } = zone;
    const { hash: storageHash, migration } = zone.patches.list.own;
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
      version: { storageHash, migration },
    });
    state.skipLostIds(epoch - 1);
    if (lives > 0) state.beginAgain(lives);
    // Players in a studio's database may hold ids from an earlier world. Otherwise ids start small, and so stay short.
    if (zone.handlers.saves?.store) state.skipIdsUntil(zone.unixMs());
    else state.idClockMs = Math.floor(zone.unixMs());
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
}

/** Traces each region that a zone takes, from its claim until it runs. They are few, so no cap applies. */
export class TakeoverTraces {
  readonly #zone: ZoneParts;
  readonly #byRegion = new Map<number, { readonly root: Span; readonly name: string; step: Span }>();

  constructor(zone: ZoneParts) {
    this.#zone = zone;
  }

  /** Call once a claim that began at `startMs` has succeeded. */
  begin({ region, epoch, wasReleased }: RegionRecord, startMs: number): void {
    const { tracer } = this.#zone;
    if (!tracer) return;
    const name = wasReleased ? 'region move' : epoch > 1 ? 'takeover' : 'region start';
    const root = tracer.start(name, { startMs, attributes: { region, epoch } });
    this.#byRegion.set(region, { root, name, step: tracer.start('claim', { parent: root.context, startMs }) });
    this.step(region, 'read checkpoint');
  }

  /** Ends the last step with what it found, and begins the next. */
  step(region: number, name: string, found?: Attributes): void {
    const { tracer } = this.#zone;
    const trace = this.#byRegion.get(region);
    if (!tracer || !trace) return;
    trace.step.end(found);
    trace.step = tracer.start(name, { parent: trace.root.context });
  }

  end(region: number, error?: string): void {
    const trace = this.#byRegion.get(region);
    if (!trace) return;
    const outcome = error === undefined ? undefined : { error };
    this.#byRegion.delete(region);
    trace.step.end(outcome);
    trace.root.end(outcome);
    this.#zone.log.info({ region, ...outcome, traceId: trace.root.traceId }, `traced a ${trace.name}`);
  }
}
