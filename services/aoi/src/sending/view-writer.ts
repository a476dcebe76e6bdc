import type { Batches } from '@fraynet/bus';
import { BatchWriter, Item, ItemWriter, type InputFeedback } from '@fraynet/replication';
import { bitsFor, Detail, type EntityId, type GameLayout } from '@fraynet/schema';
import type { Counters } from '@fraynet/telemetry';
import { Sight } from '../interest/sight.ts';
import { TierChooser } from '../interest/tier-chooser.ts';
import type { Mirror } from '../mirror/mirror.ts';
import type { Scene } from '../scene/scene.ts';
import { RETIRING } from '../viewers/holdings.ts';
import type { Viewer } from '../viewers/viewer.ts';
import { Sent, type BatchLog } from './batch-log.ts';
import { BatchPacker, MAX_BATCHES, type DatagramSize } from './batch-packer.ts';
import { Censor } from './censor.ts';
import { EventWriter } from './event-writer.ts';
import { FarSweep } from './far-sweep.ts';
import type { Pace } from './pace.ts';
import { PAGE_BYTES, Pages } from './pages.ts';
import { RoundRobin, type SendParts } from './round-robin.ts';
import { SendMetrics } from './send-metrics.ts';
import { SharedItems } from './shared-items.ts';

// Shares of what the budget leaves after own state. Each tier is sure of its share, and whatever it does not use passes on.
const NEAR_SHARE = 0.3;
const MID_SHARE = 0.2;
const FAR_SHARE = 0.08;
/** A short budget slows the far tier first, then the mid tier and then the near, each down to these times its interval. */
const NEAR_STRETCH = 1.5;
const MID_STRETCH = 1.3;
const FAR_STRETCH = 4.6;
/** A debt is forgiven beyond this, so that a budget too small for own state does not silence a view for long after. */
const MAX_DEBT_BYTES = 8192;
/** A send goes out in slices of this many viewers, so that a gateway can send one while the aoi writes the next. */
const SLICE_VIEWERS = 250;
/** A piece is at least a byte. A send may go past its budget by a few pieces. */
const SPARE_PIECES = 32;

/** The gateway whose viewers are being written. */
export interface Destination extends DatagramSize {
  /** The other members of each viewer's party, by connection. Undefined while there is no party. */
  readonly parties: ReadonlyMap<number, readonly EntityId[]> | undefined;
  readonly publish: (batches: Batches) => void;
}

/**
 * Writes the batches of one send. Call `beginSend`; then for each gateway `write` for each of its viewers, and
 * `endSlice`; and then `endSend`. The mirror must not change in between.
 *
 * A viewer is sent its own state, despawns and demotions, events, and then its three tiers, inside its budget.
 */
export class ViewWriter {
  readonly #layout: GameLayout;
  readonly #pace: Pace;
  readonly #mirror: Mirror;
  readonly #parts: SendParts;
  readonly #metrics: SendMetrics;
  readonly #sight: Sight;
  readonly #chooser: TierChooser;
  readonly #items = new SharedItems();
  readonly #itemWriter: ItemWriter;
  readonly #pages: Pages;
  readonly #events: EventWriter;
  readonly #near: RoundRobin;
  readonly #mid: RoundRobin;
  readonly #far: FarSweep;
  readonly #feedback: InputFeedback = { tick: 0, inputTick: 0, slackMs: 0, missedInputs: 0 };
  #viewersInSlice = 0;

  constructor(layout: GameLayout, pace: Pace, mirror: Mirror, scene: Scene, log: BatchLog, counters: Counters) {
    const items = this.#items;
    const censor = new Censor(mirror);
    const writer = new BatchWriter(layout);
    const parts = { scene, writer, log, censor, packer: new BatchPacker(scene, writer, items, log) };
    this.#layout = layout;
    this.#pace = pace;
    this.#mirror = mirror;
    this.#parts = parts;
    this.#metrics = new SendMetrics(counters, layout);
    this.#sight = new Sight(scene, layout.interest, layout.sendHz);
    this.#chooser = new TierChooser(layout.interest, scene, this.#sight, censor);
    this.#itemWriter = new ItemWriter(layout);
    this.#pages = new Pages(layout, scene, censor, this.#itemWriter, items);
    this.#events = new EventWriter(mirror, parts, this.#itemWriter, items);
    this.#near = new RoundRobin(layout, Detail.near, parts, this.#metrics.near);
    this.#mid = new RoundRobin(layout, Detail.mid, parts, this.#metrics.mid);
    this.#far = new FarSweep(parts, this.#sight, this.#pages, layout, this.#metrics.far);
  }

  /** Call after the scene's `begin`. */
  beginSend(): void {
    this.#parts.writer.handleBits = this.#itemWriter.handleBits = bitsFor(this.#mirror.store.slotLimit);
    this.#items.clear();
    this.#pages.clear();
    this.#near.beginSend(this.#layout.interest.near.everySends);
    this.#mid.beginSend(this.#pace.midEverySends);
    this.#events.findAudiences();
  }

  write(viewer: Viewer, gateway: Destination): void {
    const { store, players } = this.#mirror;
    const { scene, packer } = this.#parts;
    if (viewer.slot < 0 || store.ids[viewer.slot] !== viewer.entity) {
      viewer.slot = store.slotOf(viewer.entity) ?? -1;
      viewer.isChoiceDue = true;
    }
    const { slot } = viewer;
    if (!players.has(slot)) {
      viewer.isChoiceDue = true;
      return;
    }
    this.#sight.lookFrom(viewer, this.#layout.player.yaw(store.lanesAt(slot), store.bases[slot]));
    if (players.groups[slot] !== viewer.groups) viewer.regroup(players.groups[slot], scene);
    if (viewer.skipped < viewer.skips) {
      viewer.skipped++;
      viewer.isChoiceDue = true;
      this.#events.hold(viewer);
      return;
    }
    const budgetBytes = Math.min(viewer.budgetBytes, MAX_BATCHES * (gateway.maxBatchBytes + gateway.overheadBytes)) | 0;
    if (this.#viewersInSlice === SLICE_VIEWERS || packer.piecesLeft < budgetBytes + SPARE_PIECES)
      this.endSlice(gateway);
    this.#viewersInSlice++;
    this.#updateTiers(viewer, gateway);
    this.#metrics.sampleAges(viewer, scene.tick);
    this.#writeBatches(viewer, budgetBytes, gateway);
    viewer.skipped = 0;
  }

  endSlice({ publish }: Destination): void {
    this.#parts.packer.endMessage(publish);
    this.#viewersInSlice = 0;
  }

  endSend(): void {
    this.#metrics.endSend(this.#events);
  }

  #updateTiers(viewer: Viewer, { parties }: Destination): void {
    const { players } = this.#mirror;
    const isRegular = --viewer.sendsToChoice <= 0;
    if (isRegular) viewer.sendsToChoice = this.#pace.sendsToChoice(viewer.nearEdgeSquared, viewer.mid.length);
    const isDue = isRegular || viewer.isChoiceDue || viewer.promotions !== players.promotions[viewer.slot];
    if (!isDue && !this.#chooser.isUpset(viewer)) return;
    const promoted = players.promotedAt(viewer.slot);
    const party = parties?.get(viewer.connection);
    viewer.promotions = players.promotions[viewer.slot];
    this.#chooser.choose(viewer, party ? [...promoted, ...party] : promoted);
  }

  #writeBatches(viewer: Viewer, budgetBytes: number, size: DatagramSize): void {
    const { packer, writer, censor } = this.#parts;
    const { ownBytes, eventBytes } = this.#metrics;
    const { sweep } = viewer;
    const limitBytes = budgetBytes - viewer.debtBytes;
    const isSolvent = viewer.debtBytes === 0;
    const ownMask = censor.ownNews(viewer);
    const { lanes, base } = censor.ownRow(viewer, ownMask);
    packer.begin(viewer, size, limitBytes);
    writer.own(this.#mirror.players.feedbackAt(viewer.slot, this.#feedback), ownMask, lanes, base);
    ownBytes.count += packer.endSection();

    const freeBytes = Math.max(0, limitBytes - packer.spentBytes);
    const beforeTiersBytes = limitBytes - share(freeBytes, NEAR_SHARE + MID_SHARE + FAR_SHARE);
    if (viewer.holdings.noticeCount > 0) {
      packer.beginSection(beforeTiersBytes, isSolvent);
      this.#writeNotices(viewer);
      eventBytes.count += packer.endSection();
    }
    if (this.#events.hasAnyFor(viewer)) {
      packer.beginSection(beforeTiersBytes, isSolvent);
      this.#events.write(viewer);
      eventBytes.count += packer.endSection();
    }
    viewer.isBehind = !this.#writeTiers(viewer, limitBytes, freeBytes, size);

    // A page is large beside what a send leaves over. So while one waits, what is left over is saved up for it.
    const leftBytes = limitBytes + sweep.savedBytes - packer.finish(viewer);
    viewer.debtBytes = Math.min(MAX_DEBT_BYTES, Math.max(0, -leftBytes));
    sweep.savedBytes = sweep.waitingBytes > 0 ? Math.min(PAGE_BYTES, Math.max(0, leftBytes)) : 0;
  }

  /**
   * A viewer that is behind first gets each tier's urgent visits, and then what else fits, nearest first. Returns false if
   * any visit that is due did not fit.
   */
  #writeTiers(viewer: Viewer, limitBytes: number, freeBytes: number, size: DatagramSize): boolean {
    const { near, mid, sweep, isBehind } = viewer;
    const isSolvent = viewer.debtBytes === 0;
    // The rest of the near tier must not end up behind the pages in an overflow datagram, which is the first to be lost.
    const mayNearWait = isBehind && limitBytes <= size.maxBatchBytes + size.overheadBytes;
    const sends = viewer.skipped + 1;
    const beforeFarBytes = limitBytes - share(freeBytes, FAR_SHARE);
    const farLimitBytes = limitBytes + sweep.savedBytes;
    near.schedule(near.length, this.#layout.interest.near.everySends / sends, NEAR_STRETCH);
    mid.schedule(mid.length, this.#pace.midEverySends / sends, MID_STRETCH);
    this.#far.schedule(viewer, this.#pace.farEverySends / sends, FAR_STRETCH);
    let isNearDone = this.#near.advance(
      viewer,
      near,
      mayNearWait,
      beforeFarBytes - share(freeBytes, MID_SHARE),
      isSolvent,
    );
    let isMidDone = this.#mid.advance(viewer, mid, isBehind, beforeFarBytes, isSolvent);
    let restBytes = limitBytes;
    if (isBehind) {
      const { spentBytes } = this.#parts.packer;
      const isFarDone = this.#far.advance(viewer, true, farLimitBytes, isSolvent && sweep.savedBytes === PAGE_BYTES);
      // A share that is too small for the next page is saved up.
      if (!isFarDone && this.#parts.packer.spentBytes === spentBytes) restBytes = beforeFarBytes;
    }
    if (mayNearWait || !isNearDone) isNearDone = this.#near.advance(viewer, near, false, restBytes, false);
    if (isBehind || !isMidDone) isMidDone = this.#mid.advance(viewer, mid, false, restBytes, false);
    return this.#far.advance(viewer, false, farLimitBytes, false) && isNearDone && isMidDone;
  }

  #writeNotices(viewer: Viewer): void {
    const { writer, packer, log } = this.#parts;
    const { holdings } = viewer;
    for (let slot = holdings.nextNotice; slot >= 0; slot = holdings.nextNotice) {
      const isDespawn = holdings.has(RETIRING, slot);
      if (isDespawn || holdings.isFar(slot)) {
        if (!packer.makeRoom(viewer, writer.noticeBytes)) return;
        writer.notice(isDespawn ? Item.despawn : Item.demotion, slot);
        packer.sectionItems++;
        log.add(isDespawn ? Sent.despawn : Sent.demotion, slot, 0);
      }
      holdings.dropNotice();
    }
  }
}

function share(bytes: number, fraction: number): number {
  return Math.ceil(bytes * fraction) | 0;
}
