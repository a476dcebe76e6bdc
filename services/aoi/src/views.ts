import type { Counters } from '@fraynet/platform/ports';
import { countReportRows, readReportRows, type Batches, type Reports, type ViewerReport } from '@fraynet/proto';
import { Detail, type GameLayout } from '@fraynet/schema';
import { Audiences } from './audiences.ts';
import { MAX_BATCHES, type DatagramSize } from './batch-packer.ts';
import { Mirror, type MirroredPlayer } from './mirror.ts';
import type { Pace } from './pace.ts';
import { Pieces } from './pieces.ts';
import { Repair } from './repair.ts';
import { loadPlaces, MAX_BATCH_BYTES } from './scratch.ts';
import { Tiering } from './tiering.ts';
import { ViewWriter } from './view-writer.ts';
import { OWED, TIER, Viewer } from './viewer.ts';

const MAX_GATEWAYS = 1024;
const GATEWAY_SILENCE_SECONDS = 5;
/** Each piece is at least a byte, and each section may make one that does not fit. */
const MAX_PIECES_PER_VIEWER = MAX_BATCHES * MAX_BATCH_BYTES + 16;

interface GatewayViews extends DatagramSize {
  /** By connection. */
  readonly viewers: Map<number, Viewer>;
  /** The latest, which says all that earlier ones did. It is read as the batches are written, in one pass. */
  readonly reports: Uint8Array;
  readonly count: number;
  silentSends: number;
}

/** Every view that this aoi serves of one region's epoch. */
export class Views {
  readonly mirror: Mirror;
  readonly #layout: GameLayout;
  readonly #counters: Counters;
  readonly #gateways = new Map<string, GatewayViews>();
  readonly #audiences: Audiences;
  readonly #pieces: Pieces;
  readonly #writer: ViewWriter;
  readonly #tiering: Tiering;
  readonly #repair = new Repair();
  readonly #pace: Pace;

  constructor(layout: GameLayout, pace: Pace, counters: Counters) {
    this.#layout = layout;
    this.#counters = counters;
    const mirror = (this.mirror = new Mirror(layout, {
      onRemove: (slot) => this.#forEachViewer((viewer) => viewer.withdraw(slot)),
      onVisibilityChange: (slot) => this.#forEachViewer((viewer) => this.#withdrawIfHidden(viewer, slot)),
      drop: (reason) => counters.drop(reason),
    }));
    this.#audiences = new Audiences(layout, mirror);
    this.#pieces = new Pieces(layout, mirror);
    this.#writer = new ViewWriter(layout, pace, mirror, this.#audiences, this.#pieces);
    this.#tiering = new Tiering(layout.interest, mirror.store);
    this.#pace = pace;
  }

  get count(): number {
    let total = 0;
    for (const { count } of this.#gateways.values()) total += count;
    return total;
  }

  takeReports(id: string, { viewers: reports, maxBatchBytes, overheadBytes }: Reports): void {
    if (!this.#gateways.has(id) && this.#gateways.size >= MAX_GATEWAYS) {
      this.#counters.drop('too-many-gateways');
      return;
    }
    this.#gateways.set(id, {
      viewers: this.#gateways.get(id)?.viewers ?? new Map<number, Viewer>(),
      reports,
      count: countReportRows(reports),
      silentSends: 0,
      maxBatchBytes: Math.min(maxBatchBytes, MAX_BATCH_BYTES),
      overheadBytes: Math.min(overheadBytes, MAX_BATCH_BYTES),
    });
  }

  /** Writes every viewer's batches for the mirror's tick. */
  send(tick: number, publish: (gateway: string, batches: Batches) => void): void {
    loadPlaces(this.mirror.store);
    this.#audiences.gather();
    for (const [id, gateway] of this.#gateways) {
      if (++gateway.silentSends > GATEWAY_SILENCE_SECONDS * this.#layout.sendHz) this.#gateways.delete(id);
      else this.#sendTo(gateway, tick, (batches) => publish(id, batches));
    }
    this.mirror.events.length = 0;
    this.#count();
  }

  #sendTo(gateway: GatewayViews, tick: number, publish: (batches: Batches) => void): void {
    const pieces = this.#pieces;
    const { viewers } = gateway;
    let listed = 0;
    pieces.begin();
    readReportRows(gateway.reports, (report) => {
      const viewer = this.#viewerOf(viewers, report);
      if (!viewer || viewer.listedTick === tick) return;
      viewer.listedTick = tick;
      listed++;
      if (pieces.message.piecesLeft < MAX_PIECES_PER_VIEWER) {
        publish(pieces.take(tick));
        pieces.begin();
      }
      this.#serve(viewer, report, gateway, tick);
    });
    if (!pieces.message.isEmpty) publish(pieces.take(tick));
    if (listed === viewers.size) return;
    for (const viewer of viewers.values()) if (viewer.listedTick !== tick) viewers.delete(viewer.connection);
  }

  #viewerOf(
    viewers: Map<number, Viewer>,
    { connection, view, entity, resolved }: Readonly<ViewerReport>,
  ): Viewer | undefined {
    const known = viewers.get(connection);
    if (known?.view === view && known.entity === entity) return known;
    // A view that is already under way cannot be joined. With no batches, its gateway starts another.
    if (resolved !== 0) return undefined;
    const viewer = new Viewer(this.#layout, connection, view, entity);
    viewer.sendsToRetier = 1 + (connection % this.#pace.retierEverySends);
    viewers.set(connection, viewer);
    return viewer;
  }

  #serve(viewer: Viewer, report: Readonly<ViewerReport>, size: DatagramSize, tick: number): void {
    const { store, players } = this.mirror;
    if (viewer.slot < 0 || store.ids[viewer.slot] !== viewer.entity) viewer.slot = store.slotOf(viewer.entity) ?? -1;
    const { slot } = viewer;
    const player = slot < 0 ? undefined : players[slot];
    if (!player) return;
    viewer.cover(store);
    viewer.prefetch(store.slotLimit);
    this.#repair.takeReport(viewer, report, tick);
    viewer.sight.update(
      store.x[slot],
      store.y[slot],
      store.z[slot],
      this.#layout.player.yaw(store.lanesAt(slot), store.bases[slot]),
    );
    if (player.groups !== viewer.groups) this.#regroup(viewer, player.groups, tick);
    this.#updateTiers(viewer, player, tick);
    const budgetBytes = Math.min(report.budgetBytes, MAX_BATCHES * (size.maxBatchBytes + size.overheadBytes));
    this.#writer.write(viewer, player, tick, budgetBytes, size);
  }

  #updateTiers(viewer: Viewer, player: MirroredPlayer, tick: number): void {
    const isRegular = --viewer.sendsToRetier <= 0;
    if (isRegular) viewer.sendsToRetier = this.#pace.retierEverySends;
    // What appears close by does not wait for the viewer's next regular look.
    const isDisturbed = this.#audiences.appearedSquared[viewer.slot] <= viewer.nearEdgeSquared;
    if (isRegular || isDisturbed || viewer.isRetierDue || viewer.promotions !== player.promotions) {
      viewer.promotions = player.promotions;
      this.#tiering.retier(viewer, player.promoted, tick);
    }
    const { far } = viewer;
    if (++far.age >= this.#pace.farEverySends && !far.lap.isWaiting) {
      far.begin(tick);
      this.#tiering.discover(viewer);
    }
  }

  /** New groups change which entities the viewer may see, and so how every reference reads. */
  #regroup(viewer: Viewer, groups: number, tick: number): void {
    const { store } = this.mirror;
    viewer.groups = groups;
    viewer.regroupedTick = tick;
    viewer.isRetierDue = true;
    for (let slot = 0; slot < store.slotLimit; slot++) {
      this.#withdrawIfHidden(viewer, slot);
      if ((viewer.flags[slot] & TIER) === Detail.far && store.kindAt(slot).referenceMask !== 0)
        viewer.flags[slot] |= OWED;
    }
    for (const list of [viewer.near, viewer.mid]) list.owe((slot) => store.kindAt(slot).referenceMask);
  }

  #withdrawIfHidden(viewer: Viewer, slot: number): void {
    if ((this.mirror.store.visibleTo[slot] & viewer.groups) === 0) viewer.withdraw(slot);
  }

  #forEachViewer(visit: (viewer: Viewer) => void): void {
    for (const { viewers } of this.#gateways.values()) for (const viewer of viewers.values()) visit(viewer);
  }

  #count(): void {
    const { tally } = this.#writer;
    const droppedEvents = tally.droppedEvents + this.#audiences.droppedEvents;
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
