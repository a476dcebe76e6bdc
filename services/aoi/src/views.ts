import type { Counters } from '@fraynet/platform/ports';
import { readReportRows, type Batches, type Reports } from '@fraynet/proto';
import { Detail, type GameLayout } from '@fraynet/schema';
import { SlotList } from '@fraynet/world';
import { MAX_BATCH_BYTES, MAX_BATCHES, type DatagramSize } from './batch-packer.ts';
import { Mirror, type MirroredPlayer } from './mirror.ts';
import { Pieces } from './pieces.ts';
import { Repair } from './repair.ts';
import { Tiering } from './tiering.ts';
import { ViewWriter } from './view-writer.ts';
import { OWED, TIER, Viewer } from './viewer.ts';

const MAX_GATEWAYS = 1024;
const GATEWAY_SILENCE_SECONDS = 5;
/** Two entities that run at each other close 2 m in this time. */
const RETIER_MS = 200;
/** Past this many new entities in one send, it is cheaper to let each viewer find them in its own time. */
const MAX_ANNOUNCED = 256;
/** Each piece is at least a byte, and each section may make one that does not fit. */
const MAX_PIECES_PER_VIEWER = MAX_BATCHES * MAX_BATCH_BYTES + 16;

interface GatewayViews extends DatagramSize {
  /** By connection. */
  readonly viewers: Map<number, Viewer>;
  silentSends: number;
}

/** Every view that this aoi serves of one region's epoch. */
export class Views {
  readonly mirror: Mirror;
  readonly #layout: GameLayout;
  readonly #counters: Counters;
  readonly #gateways = new Map<string, GatewayViews>();
  readonly #pieces: Pieces;
  readonly #writer: ViewWriter;
  readonly #tiering: Tiering;
  readonly #repair = new Repair();
  readonly #retierEverySends: number;
  /** By the slot of their own entity, as of the present send. */
  readonly #bySlot: (Viewer | undefined)[] = [];
  readonly #nearby = new SlotList();
  #sentTick = 0;

  constructor(layout: GameLayout, counters: Counters) {
    this.#layout = layout;
    this.#counters = counters;
    const mirror = (this.mirror = new Mirror(layout, {
      onRemove: (slot) => this.#forEachViewer((viewer) => viewer.retire(slot)),
      onVisibilityChange: (slot) => this.#forEachViewer((viewer) => this.#retireIfHidden(viewer, slot)),
      drop: (reason) => counters.drop(reason),
    }));
    this.#pieces = new Pieces(layout, mirror);
    this.#writer = new ViewWriter(layout, mirror, this.#pieces);
    this.#tiering = new Tiering(layout.interest, mirror.store);
    this.#retierEverySends = Math.max(1, Math.round((RETIER_MS * layout.sendHz) / 1000));
  }

  get count(): number {
    let count = 0;
    for (const { viewers } of this.#gateways.values()) count += viewers.size;
    return count;
  }

  takeReports(id: string, reports: Reports): void {
    if (!this.#gateways.has(id) && this.#gateways.size >= MAX_GATEWAYS) {
      this.#counters.drop('too-many-gateways');
      return;
    }
    const viewers = this.#gateways.get(id)?.viewers ?? new Map<number, Viewer>();
    const maxBatchBytes = Math.min(reports.maxBatchBytes, MAX_BATCH_BYTES);
    this.#gateways.set(id, { viewers, silentSends: 0, maxBatchBytes, overheadBytes: reports.overheadBytes });
    readReportRows(reports.viewers, (report) => {
      let viewer = viewers.get(report.connection);
      if (viewer?.view !== report.view || viewer.entity !== report.entity) {
        // A view that is already under way cannot be joined. With no batches, its gateway starts another.
        if (report.resolved !== 0) return;
        viewers.set(
          report.connection,
          (viewer = new Viewer(this.#layout, report.connection, report.view, report.entity)),
        );
      }
      viewer.isListed = true;
      viewer.budgetBytes = Math.min(report.budgetBytes, MAX_BATCHES * (maxBatchBytes + reports.overheadBytes));
      this.#repair.takeReport(viewer, report, this.#sentTick);
    });
    for (const viewer of viewers.values()) {
      if (!viewer.isListed) viewers.delete(viewer.connection);
      viewer.isListed = false;
    }
  }

  /** Writes every viewer's batches for the mirror's tick. */
  send(tick: number, publish: (gateway: string, batches: Batches) => void): void {
    this.#sentTick = tick;
    this.#seatViewers();
    this.#announceAppeared();
    this.#addressEvents();
    const pieces = this.#pieces;
    for (const [id, gateway] of this.#gateways) {
      if (++gateway.silentSends > GATEWAY_SILENCE_SECONDS * this.#layout.sendHz) {
        this.#gateways.delete(id);
        continue;
      }
      pieces.begin();
      for (const viewer of gateway.viewers.values()) {
        const player = viewer.slot < 0 ? undefined : this.mirror.players[viewer.slot];
        if (!player) continue;
        if (pieces.message.piecesLeft < MAX_PIECES_PER_VIEWER) {
          publish(id, pieces.take(tick));
          pieces.begin();
        }
        this.#updateTiers(viewer, player, tick);
        this.#writer.write(viewer, player, tick, gateway);
      }
      if (!pieces.message.isEmpty) publish(id, pieces.take(tick));
    }
    this.mirror.events.length = 0;
    this.#count();
  }

  #seatViewers(): void {
    const { store, players } = this.mirror;
    while (this.#bySlot.length < store.slotLimit) this.#bySlot.push(undefined);
    this.#bySlot.fill(undefined);
    this.#forEachViewer((viewer) => {
      if (viewer.slot < 0 || store.ids[viewer.slot] !== viewer.entity) viewer.slot = store.slotOf(viewer.entity) ?? -1;
      const { slot } = viewer;
      const player = slot < 0 ? undefined : players[slot];
      if (!player) return;
      this.#bySlot[slot] = viewer;
      viewer.cover(store);
      const yaw = this.#layout.player.yaw(store.lanesAt(slot), store.bases[slot]);
      viewer.sight.update(store.x[slot], store.y[slot], store.z[slot], yaw);
      if (player.groups !== viewer.groups) this.#regroup(viewer, player.groups);
    });
  }

  /** An entity that spawns, arrives or shows itself close by does not wait for the viewer's next regular look. */
  #announceAppeared(): void {
    const { store, appeared } = this.mirror;
    for (let i = 0; i < appeared.length && appeared.length <= MAX_ANNOUNCED; i++) {
      const slot = appeared.items[i];
      this.#forViewersNear(
        store.x[slot],
        store.y[slot],
        store.z[slot],
        this.#layout.interest.near.radiusM,
        (viewer, squared) => {
          if (squared <= viewer.nearEdgeSquared) viewer.isRetierDue = true;
        },
      );
    }
    appeared.length = 0;
  }

  #addressEvents(): void {
    this.mirror.events.forEach(({ layout: { audience }, entity, x, y, z, visibleTo }, index) => {
      const offer = (viewer: Viewer | undefined): void => {
        if (viewer && (viewer.entity === entity || (visibleTo & viewer.groups) !== 0)) viewer.events.push(index);
      };
      if (audience === 'everyone') this.#bySlot.forEach(offer);
      else if (audience !== 'owner') this.#forViewersNear(x, y, z, audience.withinM, offer);
      else offer(this.#bySlot[this.mirror.store.slotOf(entity) ?? -1]);
    });
  }

  #updateTiers(viewer: Viewer, player: MirroredPlayer, tick: number): void {
    while (viewer.log.isFull) this.#repair.loseOldest(viewer);
    const isRegular = ++viewer.sends % this.#retierEverySends === 0;
    if (isRegular || viewer.isRetierDue || viewer.promotions !== player.promotions) {
      viewer.promotions = player.promotions;
      this.#tiering.retier(viewer, player.promoted, tick);
    }
    const { far } = viewer;
    if (++far.age >= this.#layout.interest.far.everySends && !far.lap.isWaiting) {
      far.begin(tick);
      this.#tiering.discover(viewer);
    }
  }

  /** New groups change which entities the viewer may see, and so how every reference reads. */
  #regroup(viewer: Viewer, groups: number): void {
    const { store } = this.mirror;
    viewer.groups = groups;
    viewer.isRetierDue = true;
    for (let slot = 0; slot < store.slotLimit; slot++) {
      this.#retireIfHidden(viewer, slot);
      if ((viewer.flags[slot] & TIER) === Detail.far && store.kindAt(slot).referenceMask !== 0)
        viewer.flags[slot] |= OWED;
    }
    for (const list of [viewer.near, viewer.mid]) list.owe((slot) => store.kindAt(slot).referenceMask);
    for (const { index, references } of this.#layout.player.components) {
      if (references.length > 0) store.markChanged(viewer.slot, index, this.mirror.tick ?? 0);
    }
  }

  #retireIfHidden(viewer: Viewer, slot: number): void {
    if ((this.mirror.store.visibleTo[slot] & viewer.groups) === 0) viewer.retire(slot);
  }

  #forEachViewer(visit: (viewer: Viewer) => void): void {
    for (const { viewers } of this.#gateways.values()) for (const viewer of viewers.values()) visit(viewer);
  }

  #forViewersNear(
    x: number,
    y: number,
    z: number,
    radiusM: number,
    visit: (viewer: Viewer, squared: number) => void,
  ): void {
    const { store } = this.mirror;
    store.collect(x, z, radiusM, this.#nearby);
    for (let i = 0; i < this.#nearby.length; i++) {
      const slot = this.#nearby.items[i];
      const squared = store.squaredDistance(slot, x, y, z);
      const viewer = squared <= radiusM * radiusM ? this.#bySlot[slot] : undefined;
      if (viewer) visit(viewer, squared);
    }
  }

  #count(): void {
    const { tally } = this.#writer;
    this.#counters.add('sends');
    this.#counters.add('near_records', tally.nearRecords);
    this.#counters.add('mid_records', tally.midRecords);
    this.#counters.add('far_records', tally.farRecords);
    this.#counters.add('events_sent', tally.events);
    this.#counters.add('batches_repaired', this.#repair.lostBatches);
    if (tally.droppedEvents > 0) this.#counters.drop('event-over-budget', tally.droppedEvents);
    tally.nearRecords = tally.midRecords = tally.farRecords = tally.events = tally.droppedEvents = 0;
    this.#repair.lostBatches = 0;
  }
}
