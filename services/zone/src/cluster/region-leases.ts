// A zone takes a region in three steps. It raises the epoch in the region's manifest, which gives it the lease. It reads
// the checkpoint and the journal, and shuts the last owner out of that. It then restores the region, and hosts it.
import assert from 'node:assert/strict';
import { Phase, type RegionClaim } from '@fraynet/bus';
import { Random } from '@fraynet/schema';
import type { Manifest } from '@fraynet/store';
import type { Attributes, Log, Tracer } from '@fraynet/telemetry';
import { RegionHost, type RegionLease } from '../host/region-host.ts';
import { CHECKPOINT_VERSION, RegionState } from '../region/region-state.ts';
import { inSlices, JobPool, Shared, type Job } from '../storage/jobs.ts';
import { readRegion, RegionJournal } from '../storage/region-journal.ts';
import { readPast, RegionRecord } from '../storage/region-record.ts';
import { Upgrade } from '../storage/upgrade.ts';
import { DamagedError, isMalformed } from '../storage/zone-store.ts';
import type { ZoneContext, ZoneOptions } from '../zone-context.ts';
import { isRefusedByAnother, vacantMs } from './placement.ts';

const RETRY_MS = 250;
/** A release is announced until its successor is heard, or for this long. */
const RELEASED_MS = 1000;
/** An operator may have mended or deleted a damaged checkpoint by then. */
const BROKEN_MS = 10_000;
/** More claims than this at once would wait at the store until they timed out. */
const MAX_CLAIMS = 32;

const BLANK_CLAIM = { incarnation: 0, load: 0, waitingSinceTick: 0, successor: '', isFull: false, isBeginning: false };

/** What this zone's beacons say of a region that it does not run: one that it is starting, has released, or cannot read. */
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
  readonly #zone: ZoneContext;
  readonly #options: ZoneOptions;
  readonly #seeds: Random;
  readonly #histories: Random;
  readonly #upgrade: Shared<Upgrade>;
  /** By region. */
  readonly #claims: JobPool<number>;
  /** The regions that wait for a turn to be claimed, last first. */
  #wanted: number[] = [];
  #lastClaims: readonly RegionClaim[] = [];
  readonly #notices = new Map<number, Notice>();

  constructor(zone: ZoneContext, options: ZoneOptions) {
    this.#zone = zone;
    this.#options = options;
    this.#seeds = new Random(options.seed);
    this.#histories = new Random(options.seed + 1);
    this.#upgrade = new Shared(() => Upgrade.read(zone.store, zone.patches.regionCount));
    this.#claims = new JobPool(zone, MAX_CLAIMS);
  }

  /** Whether it has nothing left to hand over or to announce. */
  get isEmpty(): boolean {
    const isAwaited = ({ claim }: Notice): boolean => claim.phase === Phase.starting || claim.successor !== '';
    return this.hosts.size === 0 && this.#claims.size === 0 && ![...this.#notices.values()].some(isAwaited);
  }

  /** What the beacon is to say. It is the same array if no claim has changed, so that no listener decodes it again. */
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

  /** Lets go of each of these hosts whose region it has released, or has found to be another zone's. */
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
    while (!this.#claims.isFull && this.#wanted.length > 0) this.#claim(this.#wanted.pop() ?? 0);
  }

  /** Does nothing if it has the region, or is getting it. */
  #claim(region: number): void {
    if (!this.hosts.has(region) && this.#claims.isFree(region)) this.#claims.start(region, this.#attempt(region));
  }

  *#attempt(region: number): Job {
    const zone = this.#zone;
    const { store, directory } = zone;
    const owner = { owner: zone.id, clusterHash: zone.layout.clusterHash, history: this.#newHistory() };
    const startMs = zone.nowMs;
    let restMs = RETRY_MS;
    let trace: LeaseTrace | undefined;
    try {
      const record = yield* RegionRecord.claim(store, region, owner, (manifest) => this.#nextEpoch(region, manifest));
      trace = record && zone.tracer && traceLease(zone.tracer, zone.log, record, startMs);
      if (record) yield* this.#restore(record, trace);
    } catch (thrown) {
      const error = isMalformed(thrown) ? new DamagedError(thrown.message) : thrown;
      trace?.end('it could not restore the region');
      if (zone.storeFaults.report(error, 'take a region', { region })) {
        this.#notices.delete(region);
      } else {
        restMs = BROKEN_MS;
        this.#announce({ ...BLANK_CLAIM, region, epoch: directory.epochOf(region), phase: Phase.broken }, BROKEN_MS);
      }
    }
    if (!this.hosts.has(region)) this.#claims.rest(region, restMs);
  }

  /** Undefined if the manifest shows that the region is not this zone's to take. */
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

  *#restore(record: RegionRecord, trace: LeaseTrace | undefined): Job {
    trace?.step('read checkpoint');
    const zone = this.#zone;
    const { directory } = zone;
    const { region, epoch } = record;
    const { load = 1, epoch: heardEpoch } = directory.get(region) ?? {};
    directory.admits(region, epoch, zone.busClock.ms);
    const isBeginning = region === 0 && !record.hasCheckpoint && zone.handlers.onStart !== undefined;
    this.#announce({ ...BLANK_CLAIM, region, epoch, phase: Phase.starting, load, isBeginning }, Infinity);
    const lease = record.hasCheckpoint
      ? yield* this.#open(record, heardEpoch, trace)
      : yield* this.#beginAfresh(record);
    assert(!this.hosts.has(region), 'a zone hosts a region once');
    if (lease) this.hosts.set(region, new RegionHost(zone, lease));
    trace?.end(lease ? undefined : 'another zone has claimed the region since');
    this.#notices.delete(region);
    this.hasNews = this.hasChanged = true;
  }

  /** Undefined if another zone has claimed the region since. `heardEpoch` is that of the owner that was last heard. */
  *#open(record: RegionRecord, heardEpoch?: number, trace?: LeaseTrace): Job<RegionLease | undefined> {
    const zone = this.#zone;
    const { layout, ticks, store, patches } = zone;
    const { region, epoch, wasReleased: isFinal } = record;
    const journal = new RegionJournal(store, record);
    const stored = yield* readRegion(record, journal, { onStep: trace?.step });
    if (!stored) return undefined;
    const upgrade = stored.checkpoint.version < CHECKPOINT_VERSION ? yield* this.#upgrade.get() : undefined;
    yield* patches.learn(stored.rows.migration);
    const onUnfit = (error: Error): unknown => zone.storeFaults.report(error, 'keep an entity in play', { region });
    const own = yield* inSlices(patches.translator.region(stored, { admit: upgrade?.admit, onUnfit }));
    const { checkpoint } = own;
    const nowTick = this.#nowTick(own.rows.tick);
    const state = yield* inSlices(RegionState.restore(layout, own, { epoch, isFinal, nowTick }));
    if (heardEpoch !== checkpoint.epoch) state.ids.skipUntil(zone.unixMs());
    const lease = { state, record, journal, checkpoint, needsCheckpoint: own !== stored };
    if (!upgrade) return lease;
    const { tick, ...upgraded } = yield* upgrade.apply(store, patches.translator, state, checkpoint);
    ticks.reach(tick, zone.nowMs);
    // A player must not run any tick twice.
    state.time.tick = tick;
    return { ...lease, ...upgraded };
  }

  *#beginAfresh(record: RegionRecord): Job<RegionLease> {
    const zone = this.#zone;
    const { layout, store } = zone;
    const { hash: storageHash, migration } = zone.patches.own;
    const { region, epoch } = record;
    const { lives } = yield* readPast(store, region);
    const { firstSerial = 1 } = this.#options;
    const seed = this.#seeds.next() * 2 ** 52;
    const [tick, version] = [this.#nowTick(0) - 1, { storageHash, migration }];
    const state = new RegionState(layout, { region, epoch, tick, seed, firstSerial, version });
    state.ids.skipLost(epoch - 1);
    if (lives > 0) state.beginAgain(lives);
    // Players in a studio's database may hold ids from an earlier world. Otherwise ids start small, and so stay short.
    if (zone.handlers.saves?.store) state.ids.skipUntil(zone.unixMs());
    else state.ids.clockMs = Math.floor(zone.unixMs());
    return { state, record, journal: new RegionJournal(store, record), needsCheckpoint: false };
  }

  /** The present tick, after the timeline has been moved on to what is stored. */
  #nowTick(storedTick: number): number {
    const { ticks, nowMs } = this.#zone;
    ticks.reach(storedTick, nowMs);
    if (!ticks.isSet) ticks.reach(this.#options.firstTick ?? 1, nowMs);
    return ticks.tickAt(nowMs);
  }

  #newHistory(): number {
    return 1 + Math.floor(this.#histories.next() * 2 ** 52);
  }

  #announce(claim: RegionClaim, forMs: number): void {
    this.#notices.set(claim.region, { claim, untilMs: this.#zone.nowMs + forMs });
    this.hasNews = true;
  }
}

/** The spans of one lease, from its claim until the region runs. Leases are few, so each one is traced. */
interface LeaseTrace {
  /** Ends the last step with what it found, and begins the next. */
  readonly step: (name: string, found?: Attributes) => void;
  end(error?: string): void;
}

function traceLease(tracer: Tracer, log: Log, record: RegionRecord, startMs: number): LeaseTrace {
  const { region, epoch, wasReleased } = record;
  const name = wasReleased ? 'region move' : epoch > 1 ? 'takeover' : 'region start';
  const root = tracer.start(name, { startMs, attributes: { region, epoch } });
  let span = tracer.start('claim', { parent: root.context, startMs });
  return {
    step(next, found) {
      span.end(found);
      span = tracer.start(next, { parent: root.context });
    },
    end(error) {
      const outcome = error === undefined ? undefined : { error };
      span.end(outcome);
      root.end(outcome);
      log.info({ region, ...outcome, traceId: root.traceId }, `traced a ${name}`);
    },
  };
}
