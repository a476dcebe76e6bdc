import type { Batches } from '@fraynet/bus';
import { Detail, type EntityId, type GameLayout } from '@fraynet/schema';
import type { Counters } from '@fraynet/telemetry';
import { firstSlot } from '@fraynet/world';
import { Sight } from '../interest/sight.ts';
import { SpatialIndex } from '../interest/spatial-index.ts';
import { TierChooser } from '../interest/tier-chooser.ts';
import type { Mirror } from '../mirror/mirror.ts';
import { DESPAWN_DUE, type TierTable } from '../viewers/tier-table.ts';
import type { Viewer } from '../viewers/viewer.ts';
import type { BatchLog } from './batch-log.ts';
import { BatchPacker, MAX_BATCHES, type DatagramSize } from './batch-packer.ts';
import { EventWriter } from './event-writer.ts';
import { FarSweep } from './far-sweep.ts';
import type { Pace } from './pace.ts';
import { Pieces } from './pieces.ts';
import { RecordCache } from './record-cache.ts';
import { RoundRobin } from './round-robin.ts';
import { SendMetrics, type TierMetrics } from './send-metrics.ts';

// Shares of what the budget leaves after own state. A section may take all but the shares of those after it, and
// whatever it does not use passes on.
const NEAR_SHARE = 0.3;
const MID_SHARE = 0.2;
const FAR_SHARE = 0.08;
/** When the budget is small, the far tier gets up to twice its share in order to have this much. */
const FAR_BYTES = 64;
/** A debt is forgiven beyond this, so that a budget too small for own state does not silence a view for long after. */
const MAX_DEBT_BYTES = 8192;
/** A tier's cache is filled in advance if the last message had this many of its records for each slot. */
const RECORDS_PER_SLOT_TO_PREPARE = 2;
/** With more slots than this, filling three caches in advance would leave a message no room for the largest send. */
const MAX_PREPARED_SLOTS = 12_288;
/** A piece is at least a byte. A send may go past its budget by a few pieces, and encode a few that do not fit. */
const SPARE_PIECES = 32;

/** The gateway whose viewers are being written. */
export interface Destination extends DatagramSize {
  /** The other members of each viewer's party, by connection. Undefined while there is no party. */
  readonly parties: ReadonlyMap<number, readonly EntityId[]> | undefined;
  /** How many near, mid and far records its last send held. `endGateway` brings it up to date. */
  readonly records: number[];
  readonly publish: (batches: Batches) => void;
}

/**
 * Writes the batches of one send. Call `beginSend`; then for each gateway `beginGateway`, `write` for each of its
 * viewers, and `endGateway`; and then `endSend`. The mirror must not change in between.
 *
 * A viewer is sent its own state, despawns, events, and then the near, mid and far tiers, inside its budget.
 */
export class ViewWriter {
  readonly #feedback = { tick: 0, inputTick: 0, slackMs: 0, missedInputs: 0 };
  readonly #layout: GameLayout;
  readonly #pace: Pace;
  readonly #mirror: Mirror;
  readonly #tiers: TierTable;
  readonly #metrics: SendMetrics;
  readonly #index: SpatialIndex;
  readonly #sight: Sight;
  readonly #chooser: TierChooser;
  readonly #pieces: Pieces;
  readonly #packer: BatchPacker;
  readonly #events: EventWriter;
  readonly #records: RecordCache;
  readonly #near: RoundRobin;
  readonly #mid: RoundRobin;
  readonly #far: FarSweep;
  #tick = 0;
  #lastTick = 0;

  constructor(layout: GameLayout, pace: Pace, mirror: Mirror, tiers: TierTable, log: BatchLog, counters: Counters) {
    const { interest } = layout;
    const { store } = mirror;
    this.#layout = layout;
    this.#pace = pace;
    this.#mirror = mirror;
    this.#tiers = tiers;
    this.#metrics = new SendMetrics(counters, layout.tickMs);
    const index = (this.#index = new SpatialIndex(interest.far.radiusM));
    const sight = (this.#sight = new Sight(interest, layout.sendHz));
    const pieces = (this.#pieces = new Pieces(layout, mirror));
    const packer = (this.#packer = new BatchPacker(pieces, log));
    const records = (this.#records = new RecordCache(mirror, pieces, packer, tiers.flags));
    this.#chooser = new TierChooser(interest, store, index, tiers, sight);
    this.#events = new EventWriter(mirror, pieces, packer);
    this.#near = new RoundRobin(Detail.near, interest.near.radiusM, tiers.near, packer, records);
    this.#mid = new RoundRobin(Detail.mid, interest.mid.radiusM, tiers.mid, packer, records);
    this.#far = new FarSweep(interest.far, { store, index, tiers, sight, packer, records });
  }

  beginSend(tick: number): void {
    const { store, appeared } = this.#mirror;
    // A second send for one tick would find no changes, and take every moving entity to have stopped.
    if (tick <= this.#tick) throw new Error(`the send of tick ${tick} follows that of tick ${this.#tick}`);
    this.#lastTick = this.#tick;
    this.#tick = tick;
    this.#index.load(store);
    this.#tiers.cover(store.slotLimit);
    this.#chooser.noteAppeared(appeared);
    this.#events.findAudiences(this.#index.grid);
  }

  /** Starts a bus message. A large send for one gateway takes several, so this also runs between its viewers. */
  beginGateway({ records: lastRecords }: Destination): void {
    const { interest, ticksPerSend } = this.#layout;
    const { slotLimit } = this.#mirror.store;
    const enough = slotLimit > MAX_PREPARED_SLOTS ? Infinity : RECORDS_PER_SLOT_TO_PREPARE * slotLimit;
    const intervals = [interest.near.everySends, this.#pace.midEverySends, this.#pace.farEverySends];
    this.#pieces.begin();
    this.#records.begin(this.#tick);
    ([Detail.near, Detail.mid, Detail.far] as const).forEach((tier, i) => {
      const age = (this.#tick - this.#lastTick + (Math.round(intervals[i]) - 1) * ticksPerSend) | 0;
      this.#records.expect(tier, age, lastRecords[i] - this.#metrics.tiers[i].records >= enough);
    });
  }

  /** The viewer must be selected in the tier table. It is left out of `skips` sends after each one that it gets. */
  write(viewer: Viewer, skips: number, askedBytes: number, gateway: Destination): void {
    const { maxBatchBytes, overheadBytes } = gateway;
    const { store, players } = this.#mirror;
    const budgetBytes = Math.min(askedBytes, MAX_BATCHES * (maxBatchBytes + overheadBytes)) | 0;
    if (this.#pieces.message.piecesLeft < Math.min(budgetBytes, MAX_BATCHES * maxBatchBytes) + SPARE_PIECES) {
      this.#packer.endMessage(this.#tick, gateway.publish);
      this.beginGateway(gateway);
    }
    if (viewer.slot < 0 || store.ids[viewer.slot] !== viewer.entity) {
      viewer.slot = store.slotOf(viewer.entity) ?? -1;
      viewer.invalidate();
    }
    const { slot } = viewer;
    if (!players.has(slot)) {
      viewer.invalidate();
      return;
    }
    this.#sight.lookFrom(viewer, this.#layout.player.yaw(store.lanesAt(slot), store.bases[slot]));
    if (players.groups[slot] !== viewer.groups) this.#tiers.regroup(viewer, players.groups[slot], store, this.#tick);
    if (viewer.skipped < skips) {
      viewer.skipped++;
      viewer.invalidate();
      this.#events.hold(viewer);
      return;
    }
    this.#updateTiers(viewer, gateway.parties?.get(viewer.connection));
    this.#metrics.sampleAges(viewer, this.#tiers, this.#tick);
    this.#writeBatches(viewer, budgetBytes, gateway);
    viewer.skipped = 0;
  }

  endGateway({ records, publish }: Destination): void {
    this.#packer.endMessage(this.#tick, publish);
    this.#metrics.takeRecordCounts(records);
  }

  endSend(): void {
    this.#metrics.endSend(this.#events);
    this.#mirror.events.length = 0;
  }

  #updateTiers(viewer: Viewer, party: readonly EntityId[] | undefined): void {
    const { players } = this.#mirror;
    const isRegular = --viewer.sendsToRetier <= 0;
    if (isRegular) viewer.sendsToRetier = this.#pace.sendsToRetier(viewer.nearEdgeSquared);
    const isDue = isRegular || viewer.isRetierDue || viewer.promotions !== players.promotions[viewer.slot];
    if (!isDue && this.#chooser.areStillValid(viewer)) return;
    viewer.promotions = players.promotions[viewer.slot];
    const promoted = players.promotedAt(viewer.slot);
    this.#chooser.retier(viewer, party ? [...promoted, ...party] : promoted, this.#tick);
  }

  #writeBatches(viewer: Viewer, budgetBytes: number, size: DatagramSize): void {
    const { ownBytes, eventBytes, tiers } = this.#metrics;
    const { midEverySends, farEverySends } = this.#pace;
    const nearEverySends = this.#layout.interest.near.everySends;
    const packer = this.#packer;
    const pieces = this.#pieces;
    const tick = this.#tick;
    const sends = viewer.skipped + 1;
    packer.begin(
      tick,
      size,
      pieces.header(viewer, tick),
      pieces.own(viewer, this.#mirror.players.feedbackAt(viewer.slot, this.#feedback)),
    );
    ownBytes.count += packer.spentBytes;

    const limitBytes = budgetBytes - viewer.debtBytes;
    const freeBytes = Math.max(0, limitBytes - packer.spentBytes);
    const isSolvent = viewer.debtBytes === 0;
    const farShareBytes = share(freeBytes, FAR_SHARE);
    const beforeFarBytes = limitBytes - Math.max(farShareBytes, Math.min(2 * farShareBytes, FAR_BYTES));
    const beforeTiersBytes = beforeFarBytes - share(freeBytes, NEAR_SHARE + MID_SHARE);
    packer.beginSection(beforeTiersBytes, isSolvent);
    this.#writeDespawns(viewer);
    eventBytes.count += packer.sectionBytes;
    packer.beginSection(beforeTiersBytes, isSolvent);
    this.#events.write(viewer, tick);
    eventBytes.count += packer.sectionBytes;

    packer.beginSection(beforeFarBytes - share(freeBytes, MID_SHARE), isSolvent);
    const nearLeft = this.#near.visit(viewer, this.#tiers.near.visitsDue(Math.max(1, nearEverySends / sends)));
    this.#countSection(tiers[0]);
    packer.beginSection(beforeFarBytes, isSolvent);
    const midLeft = this.#mid.visit(viewer, this.#tiers.mid.visitsDue(Math.max(1, midEverySends / sends)));
    this.#countSection(tiers[1]);
    packer.beginSection(limitBytes, isSolvent);
    this.#far.advance(viewer, this.#chooser.demoted, sends === 1 ? farEverySends : Math.max(1, farEverySends / sends));
    this.#countSection(tiers[2]);

    // What the far tier has left over goes to the visits that the near and mid tiers could not afford.
    packer.beginSection(limitBytes, false);
    if (nearLeft > 0) this.#near.visit(viewer, nearLeft);
    this.#countSection(tiers[0]);
    packer.beginSection(limitBytes, false);
    if (midLeft > 0) this.#mid.visit(viewer, midLeft);
    this.#countSection(tiers[1]);

    packer.finish(viewer);
    viewer.debtBytes = Math.min(MAX_DEBT_BYTES, Math.max(0, packer.spentBytes - limitBytes));
  }

  #writeDespawns(viewer: Viewer): void {
    const { flags } = this.#tiers;
    for (; viewer.despawnsFrom < viewer.despawnsTo; viewer.despawnsFrom++) {
      for (let due = flags.word(DESPAWN_DUE, viewer.despawnsFrom); due !== 0; due &= due - 1) {
        const slot = firstSlot(viewer.despawnsFrom, due);
        const piece = this.#pieces.despawn(slot);
        if (!this.#packer.put(viewer, piece)) return;
        this.#packer.awaitVerdictOn(piece);
        flags.clear(DESPAWN_DUE, slot);
      }
    }
  }

  #countSection(tier: TierMetrics): void {
    tier.records += this.#packer.sectionItems;
    tier.bytes.count += this.#packer.sectionBytes;
  }
}

function share(bytes: number, fraction: number): number {
  return Math.ceil(bytes * fraction) | 0;
}
