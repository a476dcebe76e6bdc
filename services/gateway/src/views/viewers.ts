import {
  BatchesReader,
  BatchJoiner,
  ViewerReport,
  type BatchAddress,
  type Batches,
  type BusCodec,
  type JoinPieces,
} from '@fraynet/bus';
import type { ChannelClient } from '../channels/peer-relay.ts';
import type { ConnectionCursor, CursorHost } from '../connections/connection-cursor.ts';
import { NO_SLOT, warmAhead } from '../connections/connection-slot.ts';
import type { ConnectionTable } from '../connections/connection-table.ts';
import type { Connection } from '../connections/connection.ts';
import { BATCH_OVERHEAD_BYTES } from '../connections/downstream.ts';
import { regionLinkOf } from '../zones/route.ts';
import type { Aoi, AoiPool } from './aoi-pool.ts';
import type { View } from './view.ts';

/** A view starts afresh when no batch has come for this long, and for this many sends. */
const PATIENCE_MS = 1000;
const PATIENCE_SENDS = 4;
/** A viewer that has had no batch for this long may be in a region that its aoi is not subscribed to. */
const UNSERVED_MS = 100;
/** Once a batch is this late, the player is told that the server is in trouble. */
const STARVED_MS = 400;
/** The report that lists no viewers is repeated, since the bus may lose it. */
const EMPTY_REPORTS = 3;
/** A viewer is considered for a move to its region's aoi in one send of this many. */
const HOME_CHECK_SENDS = 4;

interface ViewersHost extends Pick<
  CursorHost,
  'awake' | 'counters' | 'plan' | 'metrics' | 'traces' | 'slab' | 'outbox'
> {
  readonly bus: BusCodec;
  readonly connections: Pick<ConnectionTable, 'byId' | 'slotOf'>;
  readonly cursor: ConnectionCursor<Connection>;
  readonly joinPieces: JoinPieces | undefined;
}

/** The traffic with aoi processes: which one serves each viewer, the reports to them, and the batches from them. */
export class Viewers {
  readonly #aois: AoiPool;
  readonly #host: ViewersHost;
  readonly #report = new ViewerReport();
  readonly #joiner: BatchJoiner;
  /** The slot that each batch of the present message may be for. */
  readonly #slots: number[] = [];
  #sends = 0;

  constructor(host: ViewersHost, aois: AoiPool) {
    this.#host = host;
    this.#aois = aois;
    this.#joiner = new BatchJoiner(host.outbox.batch.view, this.#withdraw.bind(this), host.joinPieces);
    host.outbox.beforeSeal = () => this.#joiner.join();
  }

  /** Adds the row of the connection under the cursor to its aoi's next report. */
  report(nowMs: number): void {
    const { awake, cursor } = this.#host;
    const { view, downstream } = cursor;
    if (!view.accepted || !view.wanted) return;
    let { aoi } = view;
    const isUnserved = !aoi || awake.ms - view.servedAwakeMs >= UNSERVED_MS;
    if (!aoi || isUnserved || this.#mayMove(aoi)) aoi = this.#reconsider(cursor.owner, isUnserved);
    if (!aoi) return;
    const report = this.#report;
    report.connection = cursor.id;
    report.skips = downstream.plan.skips;
    report.budgetBytes = downstream.planSend(nowMs);
    view.writeTo(report);
    aoi.rows.add(report);
  }

  publishReports(clients: Iterable<ChannelClient>): void {
    const promoting = [...clients].filter(({ peerGroup }) => peerGroup.promoted.length > 0);
    const limits = { maxBatchBytes: this.#host.plan.maxBatchBytes, overheadBytes: BATCH_OVERHEAD_BYTES };
    for (const aoi of this.#aois.all()) {
      if (aoi.viewers === 0 && aoi.reportsOwed === 0) continue;
      aoi.reportsOwed = aoi.viewers > 0 ? EMPTY_REPORTS : aoi.reportsOwed - 1;
      const regions = [...aoi.wantedRegions];
      if (regions.length > 0) aoi.wantedRegions.clear();
      const promotions = promoting.flatMap(({ connection: { id, view }, peerGroup }) =>
        view.aoi === aoi ? { connection: id, entities: peerGroup.promoted } : [],
      );
      this.#host.bus.publish(aoi.subject, { reports: { viewers: aoi.rows.take(), ...limits, regions, promotions } });
    }
    this.#sends++;
    this.#aois.planMoves(this.#host.plan.sendIntervalMs);
  }

  /** Its next batches start from nothing, at whichever aoi is then chosen. */
  restart({ view, link }: Connection): void {
    this.remove(view);
    view.restart();
    link.forgetMessages();
  }

  remove(view: View): void {
    if (view.aoi && --view.aoi.viewers < 0) throw new Error(`${view.aoi.id} lost a viewer that it never had`);
    view.aoi = undefined;
  }

  /** Each batch goes to its client at once, or is dropped: none is queued. */
  receiveBatches(sender: string, message: Batches, tickMs: number, nowMs: number): void {
    const { counters } = this.#host;
    const aoi = this.#aois.get(sender);
    if (!aoi || !Number.isSafeInteger(message.tick)) {
      counters.drop(aoi ? 'bus-malformed' : 'bus-unknown-aoi');
      return;
    }
    const late = aoi.timeline.observe(message.tick * tickMs, nowMs);
    const batch = new BatchesReader(message);
    this.#forwardAll(batch, this.#findSlots(batch), aoi, message.tick, late, nowMs);
  }

  /** Returns how many batches there are. */
  #findSlots(batch: BatchesReader): number {
    const { connections } = this.#host;
    let count = 0;
    while (batch.next()) this.#slots[count++] = connections.slotOf(batch.connection);
    batch.rewind();
    return count;
  }

  #forwardAll(batch: BatchesReader, count: number, aoi: Aoi, tick: number, late: boolean, nowMs: number): void {
    const { counters, metrics, traces, slab, cursor } = this.#host;
    const { view, downstream } = cursor;
    const slots = this.#slots;
    for (let row = 0; batch.next(); row++) {
      warmAhead(slab, slots, row, count);
      const isKnown = slots[row] !== NO_SLOT && cursor.moveTo(slots[row]) && cursor.id === batch.connection;
      const isCurrent = isKnown && view.aoi === aoi && view.number === batch.view;
      const refusal = isCurrent ? this.#forward(batch, tick, late, nowMs) : 'batch-unwanted';
      if (refusal) counters.drop(refusal);
      else (batch.overflow ? metrics.down.overflow : metrics.down.unreliable).count += batch.length;
      if (!isKnown) continue;
      if (view.traces > 0) traces?.noteBatch(cursor.owner, batch.length, refusal);
      if (!late && (row + 1 === count || slots[row + 1] !== slots[row])) downstream.sendBacklog(nowMs);
    }
  }

  /** Sends a batch to the connection under the cursor, or returns why not. */
  #forward(batch: BatchesReader, tick: number, late: boolean, nowMs: number): string | undefined {
    const { view, downstream } = this.#host.cursor;
    if (!view.verdicts.arrive(batch.batch)) return 'batch-unwanted';
    view.servedAwakeMs = this.#host.awake.ms;
    view.isStarved = false;
    if (late || view.hasPassed(tick)) return 'batch-stale';
    if (!view.admits(tick)) return 'batch-over-budget';
    const refusal = downstream.sendBatch(batch, this.#joiner, nowMs);
    if (!refusal) view.verdicts.sent(batch.batch);
    return refusal;
  }

  /** Takes back a batch whose pieces turned out not to make its length. Its datagram has not left yet. */
  #withdraw({ connection: id, batch, overflow }: BatchAddress, at: number, length: number): void {
    const { connections, counters, metrics } = this.#host;
    const connection = connections.byId.get(id);
    if (!connection) throw new Error(`connection ${id} was closed while its batch was being sent`);
    connection.link.withdrawMessage(at, length, batch | 0);
    connection.view.verdicts.settle(batch, false);
    (overflow ? metrics.down.overflow : metrics.down.unreliable).count -= length;
    counters.drop('batch-malformed');
  }

  /** Rules out, from its slot alone, that the viewer under the cursor is to leave its aoi. That is the usual case. */
  #mayMove(aoi: Aoi): boolean {
    const { cursor } = this.#host;
    if (aoi.surplus > 0 || this.#aois.refuses(aoi, regionLinkOf(cursor.link)?.region)) return true;
    return this.#aois.homeMovesLeft > 0 && (cursor.id + this.#sends) % HOME_CHECK_SENDS === 0;
  }

  /** Finds the viewer an aoi if it has none, has given up on its own, or is to move. Returns its aoi. */
  #reconsider(connection: Connection, isUnserved: boolean): Aoi | undefined {
    const { view, route, downstream } = connection;
    const { awake, counters } = this.#host;
    if (view.aoi) {
      const { sendIntervalMs } = downstream.plan;
      const waitedMs = awake.ms - view.servedAwakeMs;
      if (waitedMs >= STARVED_MS + sendIntervalMs) view.isStarved = true;
      const hasGivenUp = waitedMs >= Math.max(PATIENCE_MS, PATIENCE_SENDS * sendIntervalMs);
      if (hasGivenUp || this.#takeMove(connection, view.aoi)) {
        counters.add(hasGivenUp ? 'views_restarted' : 'views_moved');
        this.restart(connection);
      }
    }
    const needsRegion = isUnserved || !view.aoi;
    const aoi = view.aoi ?? this.#assign(connection);
    if (!aoi) view.isStarved = true;
    else if (needsRegion && route.regionLink) aoi.wantedRegions.add(route.regionLink.region);
    return aoi;
  }

  /** Whether the viewer is to leave its aoi now. Each send allows only a few moves for balance or to a home. */
  #takeMove({ dwell, route }: Connection, aoi: Aoi): boolean {
    const aois = this.#aois;
    const region = route.regionLink?.region;
    if (aois.refuses(aoi, region)) return true;
    if (aoi.surplus > 0 && aois.hasBetterThan(aoi, region)) {
      aoi.surplus--;
      return true;
    }
    if (aois.homeMovesLeft === 0 || region === undefined || !dwell.isDue(region, this.#host.awake.ms)) return false;
    if ((aois.homeWithRoom(region) ?? aoi) === aoi) return false;
    aois.homeMovesLeft--;
    return true;
  }

  #assign({ view, dwell, route }: Connection): Aoi | undefined {
    const region = route.regionLink?.region;
    view.aoi = this.#aois.choose(region);
    dwell.begin(region, this.#host.awake.ms, view.aoi && this.#aois.noteArrival(view.aoi, region));
    view.servedAwakeMs = this.#host.awake.ms;
    if (view.aoi) view.aoi.viewers++;
    return view.aoi;
  }
}
