import { BatchesReader, ViewerReport, type Batches, type BusCodec, type JoinPieces } from '@fraynet/bus';
import type { ChannelClient } from '../channels/peer-relay.ts';
import { Warmer } from '../connections/connection-slot.ts';
import type { ConnectionTable } from '../connections/connection-table.ts';
import type { Connection, ConnectionHost } from '../connections/connection.ts';
import { BATCH_OVERHEAD_BYTES } from '../connections/downstream.ts';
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

interface ViewersHost extends Pick<ConnectionHost, 'awake' | 'counters' | 'plan' | 'metrics' | 'traces'> {
  readonly bus: BusCodec;
  readonly connections: Pick<ConnectionTable, 'byId'>;
  readonly joinPieces: JoinPieces | undefined;
}

/** The traffic with aoi processes: which one serves each viewer, the reports to them, and the batches from them. */
export class Viewers {
  readonly #aois: AoiPool;
  readonly #host: ViewersHost;
  readonly #report = new ViewerReport();
  readonly #warmer = new Warmer();

  constructor(host: ViewersHost, aois: AoiPool) {
    this.#host = host;
    this.#aois = aois;
  }

  /** Adds a connection's row to its aoi's next report, finding it an aoi if it needs one. */
  report(connection: Connection, nowMs: number): void {
    const { view } = connection;
    const { awake, counters } = this.#host;
    const { plan } = connection.downstream;
    if (!view.accepted || !view.wanted) return;
    const waitedMs = awake.ms - view.servedAwakeMs;
    if (view.aoi) {
      if (waitedMs >= STARVED_MS + plan.sendIntervalMs) view.isStarved = true;
      const hasGivenUp = waitedMs >= Math.max(PATIENCE_MS, PATIENCE_SENDS * plan.sendIntervalMs);
      if (hasGivenUp || this.#takeMove(connection, view.aoi)) {
        counters.add(hasGivenUp ? 'views_restarted' : 'views_moved');
        this.restart(connection);
      }
    }
    const isUnserved = !view.aoi || waitedMs >= UNSERVED_MS;
    const aoi = view.aoi ?? this.#assign(connection);
    if (!aoi) {
      view.isStarved = true;
      return;
    }
    if (isUnserved && connection.route.regionLink) aoi.wantedRegions.add(connection.route.regionLink.region);
    const report = this.#report;
    report.connection = connection.id;
    report.skips = plan.skips;
    report.budgetBytes = connection.downstream.planSend(nowMs);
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
    const { counters, metrics, traces } = this.#host;
    const aoi = this.#aois.get(sender);
    if (!aoi || !Number.isSafeInteger(message.tick)) {
      counters.drop(aoi ? 'bus-malformed' : 'bus-unknown-aoi');
      return;
    }
    const late = aoi.timeline.observe(message.tick * tickMs, nowMs);
    const batch = new BatchesReader(message, this.#host.joinPieces);
    const owners = this.#ownersOf(batch);
    for (let row = 0; batch.next(); row++) {
      this.#warmer.warmAhead(owners, row, owners.length);
      const connection = owners[row];
      const isCurrent = connection?.view.aoi === aoi && connection.view.number === batch.view;
      const refusal =
        connection && isCurrent ? this.#forward(connection, batch, message.tick, late, nowMs) : 'batch-unwanted';
      if (refusal) counters.drop(refusal);
      else (batch.overflow ? metrics.down.overflow : metrics.down.unreliable).count += batch.length;
      if (connection?.traces) traces?.noteBatch(connection, batch.length, refusal);
      if (!late && (row + 1 === owners.length || owners[row + 1] !== connection))
        connection?.downstream.sendBacklog(nowMs);
    }
  }

  /** The connection of each batch. */
  #ownersOf(batch: BatchesReader): (Connection | undefined)[] {
    const owners = [];
    while (batch.next()) owners.push(this.#host.connections.byId.get(batch.connection));
    batch.rewind();
    return owners;
  }

  /** Returns why the batch was not sent, if it was not. */
  #forward(
    { view, downstream }: Connection,
    batch: BatchesReader,
    tick: number,
    late: boolean,
    nowMs: number,
  ): string | undefined {
    if (!view.verdicts.arrive(batch.batch)) return 'batch-unwanted';
    view.servedAwakeMs = this.#host.awake.ms;
    view.isStarved = false;
    if (late || view.hasPassed(tick)) return 'batch-stale';
    if (!view.admits(tick)) return 'batch-over-budget';
    const refusal = downstream.sendBatch(batch, nowMs);
    if (!refusal) view.verdicts.sent(batch.batch);
    return refusal;
  }

  /** Whether the viewer is to leave its aoi now. Each send allows only a few moves for balance or to a home. */
  #takeMove({ view, route }: Connection, aoi: Aoi): boolean {
    const aois = this.#aois;
    // This is the usual case, and it is decided without fetching the route.
    if (aoi.refusedZones.size === 0 && aoi.surplus === 0 && aois.homeMovesLeft === 0) return false;
    const region = route.regionLink?.region;
    if (aois.refuses(aoi, region)) return true;
    if (aoi.surplus > 0 && aois.hasBetterThan(aoi, region)) {
      aoi.surplus--;
      return true;
    }
    if (aois.homeMovesLeft === 0 || region === undefined || !view.dwell.isDue(region, this.#host.awake.ms))
      return false;
    if ((aois.homeWithRoom(region) ?? aoi) === aoi) return false;
    aois.homeMovesLeft--;
    return true;
  }

  #assign({ view, route }: Connection): Aoi | undefined {
    view.aoi = this.#aois.choose(route.regionLink?.region);
    view.dwell.begin(route.regionLink?.region, this.#host.awake.ms);
    view.servedAwakeMs = this.#host.awake.ms;
    if (view.aoi) view.aoi.viewers++;
    return view.aoi;
  }
}
