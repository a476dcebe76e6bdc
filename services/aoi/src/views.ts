import { countReportRows, readReportRows, type Batches, type Reports } from '@fraynet/bus';
import type { EntityId, GameLayout } from '@fraynet/schema';
import type { Counters } from '@fraynet/telemetry';
import { Audiences } from './audiences.ts';
import { BatchLog } from './batch-log.ts';
import { MAX_BATCHES, type DatagramSize } from './batch-packer.ts';
import { componentBits } from './entry.ts';
import { Holdings } from './holdings.ts';
import { Mirror, type MirroredPlayer } from './mirror.ts';
import type { Pace } from './pace.ts';
import { Pieces } from './pieces.ts';
import { Repair } from './repair.ts';
import { Roster } from './roster.ts';
import { Scene } from './scene.ts';
import { MAX_BATCH_BYTES } from './scratch.ts';
import { Sight } from './sight.ts';
import { FAR, OWED } from './slot-flags.ts';
import { Tiering } from './tiering.ts';
import { ViewMetrics } from './view-metrics.ts';
import { ViewWriter, type RecordCounts } from './view-writer.ts';
import type { Viewer } from './viewer.ts';

const MAX_GATEWAYS = 1024;
const GATEWAY_SILENCE_SECONDS = 5;
/** A batch with no verdict after this long counts as lost. */
const VERDICT_SECONDS = 5;
/** Each piece is at least a byte. A send may go past its budget by a few, and make a few that do not fit. */
const SPARE_PIECES = 32;
const NO_RECORDS: Readonly<RecordCounts> = { near: 0, mid: 0, far: 0 };

interface GatewayViews extends DatagramSize {
  readonly roster: Roster;
  /** The latest, which says all that earlier ones did. It is read as the batches are written, in one pass. */
  readonly reports: Uint8Array;
  readonly count: number;
  /** The others in each viewer's party, by connection. Undefined while there is no party. */
  readonly parties: ReadonlyMap<number, readonly EntityId[]> | undefined;
  silentSends: number;
  /** In its last send. */
  records: Readonly<RecordCounts>;
}

/** Every view that this aoi serves. */
export class Views {
  readonly mirror: Mirror;
  readonly #layout: GameLayout;
  readonly #pace: Pace;
  readonly #counters: Counters;
  readonly #gateways = new Map<string, GatewayViews>();
  readonly #scene: Scene;
  readonly #audiences: Audiences;
  readonly #holdings: Holdings;
  readonly #sight: Sight;
  readonly #pieces: Pieces;
  readonly #log: BatchLog;
  readonly #repair: Repair;
  readonly #tiering: Tiering;
  readonly #writer: ViewWriter;
  readonly #metrics: ViewMetrics;
  #sentTick = 0;

  constructor(layout: GameLayout, pace: Pace, counters: Counters) {
    this.#layout = layout;
    this.#pace = pace;
    this.#counters = counters;
    this.#metrics = new ViewMetrics(counters, layout.tickMs);
    const mirror = (this.mirror = new Mirror(layout, {
      onRemove: (slot) => this.#forEachViewer((viewer) => this.#holdings.withdraw(viewer, slot)),
      onVisibilityChange: (slot) => this.#forEachViewer((viewer) => this.#withdrawIfHidden(viewer, slot)),
      drop: (reason) => counters.drop(reason),
    }));
    const scene = (this.#scene = new Scene(layout.interest));
    const audiences = (this.#audiences = new Audiences(layout, mirror, scene.neighbours));
    const holdings = (this.#holdings = new Holdings(layout.interest));
    const sight = (this.#sight = new Sight(layout.interest, layout.sendHz));
    const pieces = (this.#pieces = new Pieces(layout, mirror));
    const log = (this.#log = new BatchLog(VERDICT_SECONDS * layout.sendHz));
    const { demoted } = (this.#tiering = new Tiering(layout.interest, mirror.store, scene, holdings, sight));
    this.#repair = new Repair(log, holdings);
    this.#writer = new ViewWriter({ layout, pace, mirror, scene, audiences, holdings, sight, demoted, pieces, log });
  }

  get count(): number {
    let total = 0;
    for (const { count } of this.#gateways.values()) total += count;
    return total;
  }

  /** Calls `visit` with the entity of each viewer in the latest reports. */
  forEachEntity(visit: (entity: number) => void): void {
    for (const { reports } of this.#gateways.values()) readReportRows(reports, ({ entity }) => visit(entity));
  }

  /** Forgets the gateways that have fallen silent, if no send has come to do so. */
  idle(sends: number): void {
    for (const [id, gateway] of this.#gateways) if (!this.#age(gateway, sends)) this.#gateways.delete(id);
  }

  takeReports(id: string, { viewers: reports, maxBatchBytes, overheadBytes, promotions = [] }: Reports): void {
    if (!this.#gateways.has(id) && this.#gateways.size >= MAX_GATEWAYS) {
      this.#counters.drop('too-many-gateways');
      return;
    }
    const known = this.#gateways.get(id);
    this.#gateways.set(id, {
      roster: known?.roster ?? new Roster(this.#holdings, this.#pace),
      reports,
      count: countReportRows(reports),
      parties: promotions.length > 0 ? new Map(promotions.map((one) => [one.connection, one.entities])) : undefined,
      silentSends: 0,
      records: known?.records ?? NO_RECORDS,
      maxBatchBytes: Math.min(maxBatchBytes, MAX_BATCH_BYTES),
      overheadBytes: Math.min(overheadBytes, MAX_BATCH_BYTES),
    });
  }

  /** Writes every viewer's batches for a tick. */
  send(tick: number, publish: (gateway: string, batches: Batches) => void): void {
    const { store } = this.mirror;
    this.#scene.load(store);
    this.#holdings.cover(store.slotLimit);
    this.#audiences.gather();
    for (const [id, gateway] of this.#gateways) {
      if (this.#age(gateway, 1)) this.#sendTo(gateway, tick, (batches) => publish(id, batches));
      else this.#gateways.delete(id);
    }
    this.#log.endSend();
    this.#sentTick = tick;
    this.mirror.events.length = 0;
    this.#count();
  }

  /** Returns false if it has been silent for too long, and has lost its viewers. */
  #age(gateway: GatewayViews, sends: number): boolean {
    gateway.silentSends += sends;
    if (gateway.silentSends <= GATEWAY_SILENCE_SECONDS * this.#layout.sendHz) return true;
    gateway.roster.close();
    return false;
  }

  #sendTo(gateway: GatewayViews, tick: number, publish: (batches: Batches) => void): void {
    const { roster, maxBatchBytes, overheadBytes } = gateway;
    const { tally } = this.#writer;
    const before = { ...tally };
    const { message } = this.#pieces;
    this.#writer.beginMessage(tick, tick - this.#sentTick, gateway.records);
    readReportRows(gateway.reports, (report) => {
      const viewer = roster.list(report, tick);
      if (!viewer) return;
      const budgetBytes = Math.min(report.budgetBytes, MAX_BATCHES * (maxBatchBytes + overheadBytes)) | 0;
      if (message.piecesLeft < Math.min(budgetBytes, MAX_BATCHES * maxBatchBytes) + SPARE_PIECES) {
        this.#endMessage(tick, publish);
        this.#writer.beginMessage(tick, tick - this.#sentTick, less(gateway.records, less(tally, before)));
      }
      this.#holdings.select(viewer);
      this.#repair.takeReport(viewer, report, tick);
      this.#serve(viewer, report.skips, budgetBytes, gateway, tick);
    });
    this.#endMessage(tick, publish);
    roster.dropUnlisted(tick);
    gateway.records = less(tally, before);
  }

  #endMessage(tick: number, publish: (batches: Batches) => void): void {
    const { message, entries } = this.#pieces;
    const { isEmpty } = message;
    const batches = message.take(tick);
    if (isEmpty) return;
    this.#log.addMessage(batches.rows, entries);
    publish(batches);
  }

  #serve(viewer: Viewer, skips: number, budgetBytes: number, gateway: GatewayViews, tick: number): void {
    const { store, players } = this.mirror;
    if (viewer.slot < 0 || store.ids[viewer.slot] !== viewer.entity) {
      viewer.slot = store.slotOf(viewer.entity) ?? -1;
      viewer.lookAfresh();
    }
    const { slot } = viewer;
    const player = slot < 0 ? undefined : players[slot];
    if (!player) {
      viewer.lookAfresh();
      return;
    }
    this.#sight.lookFrom(viewer, this.#layout.player.yaw(store.lanesAt(slot), store.bases[slot]));
    if (player.groups !== viewer.groups) this.#regroup(viewer, player.groups, tick);
    if (viewer.skipped < skips) {
      viewer.skipped++;
      viewer.lookAfresh();
      this.#writer.holdEvents(viewer);
      return;
    }
    this.#updateTiers(viewer, player, gateway.parties?.get(viewer.connection), tick);
    this.#metrics.sample(viewer, this.#holdings, tick);
    this.#writer.write(viewer, player, tick, budgetBytes, gateway);
    viewer.skipped = 0;
  }

  #updateTiers(viewer: Viewer, player: MirroredPlayer, party: readonly EntityId[] | undefined, tick: number): void {
    const isRegular = --viewer.sendsToRetier <= 0;
    if (isRegular) viewer.sendsToRetier = this.#pace.sendsToRetier(viewer.nearEdgeSquared);
    // What appears close by does not wait for the viewer's next regular look.
    const isDisturbed = this.#audiences.appearedSquared[viewer.slot] <= viewer.nearEdgeSquared;
    const isDue = isRegular || isDisturbed || viewer.isRetierDue || viewer.promotions !== player.promotions;
    if (!isDue && this.#tiering.areInReach(viewer)) return;
    viewer.promotions = player.promotions;
    this.#tiering.retier(viewer, party ? [...player.promoted, ...party] : player.promoted, tick);
  }

  /** New groups change which entities the viewer may see, how every reference reads, and what is withheld. */
  #regroup(viewer: Viewer, groups: number, tick: number): void {
    const { store } = this.mirror;
    const { flags, near, mid } = this.#holdings;
    viewer.groups = groups;
    viewer.regroupedTick = tick;
    viewer.lookAfresh();
    for (let slot = 0; slot < store.slotLimit; slot++) {
      this.#withdrawIfHidden(viewer, slot);
      if (flags.has(FAR, slot) && store.kindAt(slot).censoredMask !== 0) flags.set(OWED, slot);
    }
    for (const list of [near, mid]) list.owe((slot) => componentBits(store.kindAt(slot).censoredMask));
  }

  #withdrawIfHidden(viewer: Viewer, slot: number): void {
    if ((this.mirror.store.visibleTo[slot] & viewer.groups) === 0) this.#holdings.withdraw(viewer, slot);
  }

  /** Each is selected for its visit. */
  #forEachViewer(visit: (viewer: Viewer) => void): void {
    for (const { roster } of this.#gateways.values()) {
      for (const viewer of roster.viewers) {
        this.#holdings.select(viewer);
        visit(viewer);
      }
    }
  }

  #count(): void {
    const { tally } = this.#writer;
    const droppedEvents = tally.droppedEvents + this.#audiences.droppedEvents;
    this.#metrics.endSend(this.#writer.bytes);
    this.#counters.add('sends');
    this.#counters.add('near_records', tally.near);
    this.#counters.add('mid_records', tally.mid);
    this.#counters.add('far_records', tally.far);
    this.#counters.add('events_sent', tally.events);
    this.#counters.add('batches_repaired', this.#repair.lostBatches);
    if (droppedEvents > 0) this.#counters.drop('event-over-budget', droppedEvents);
    tally.near = tally.mid = tally.far = tally.events = tally.droppedEvents = 0;
    this.#audiences.droppedEvents = this.#repair.lostBatches = 0;
  }
}

function less(a: Readonly<RecordCounts>, b: Readonly<RecordCounts>): RecordCounts {
  return { near: a.near - b.near, mid: a.mid - b.mid, far: a.far - b.far };
}
