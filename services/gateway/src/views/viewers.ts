import { BatchesReader, ViewerReport, type Batches, type BusCodec, type JoinPieces } from '@fraynet/bus';
import type { AwakeClock, RegionDirectory } from '@fraynet/cluster';
import type { Counters } from '@fraynet/telemetry';
import type { ChannelClient } from '../channels/peer-relay.ts';
import { BATCH_OVERHEAD_BYTES, type BudgetPlan } from '../connections/budget-plan.ts';
import type { ConnectionTable } from '../connections/connection-table.ts';
import type { Connection } from '../connections/connection.ts';
import { WARM_CONNECTIONS, Warmer } from '../connections/warmer.ts';
import type { InputTraces } from '../telemetry/input-traces.ts';
import type { LinkMetrics } from '../telemetry/link-metrics.ts';
import { AoiPool, type Aoi } from './aoi-pool.ts';
import type { View } from './view.ts';

/** A view starts afresh when no batch has come for this long, and for this many sends. */
const PATIENCE_MS = 1000;
const PATIENCE_SENDS = 4;
/** A viewer that has had no batch for this long may be where its aoi is not looking. */
const HUNGRY_MS = 100;
/** A send that is this late shows its player that the server is in trouble. */
const STARVED_MS = 400;
/** The report that lists no viewers is repeated, since the bus may lose it. */
const EMPTY_REPORTS = 3;

export interface ViewersHost {
  readonly bus: BusCodec;
  readonly connections: ConnectionTable;
  readonly plan: BudgetPlan;
  readonly awake: AwakeClock;
  readonly directory: RegionDirectory;
  readonly counters: Counters;
  readonly metrics: LinkMetrics;
  readonly traces: InputTraces | undefined;
  readonly joinPieces: JoinPieces | undefined;
}

/** The traffic with aoi processes: which one serves each viewer, the reports to them, and the batches from them. */
export class Viewers {
  readonly aois: AoiPool;
  readonly #host: ViewersHost;
  readonly #report = new ViewerReport();
  readonly #warmer = new Warmer();

  constructor(host: ViewersHost) {
    this.#host = host;
    this.aois = new AoiPool(host.awake, host.directory);
  }

  get count(): number {
    return [...this.aois.all()].reduce((sum, aoi) => sum + aoi.viewers, 0);
  }

  /** Adds a connection's row to its aoi's next report, finding it an aoi if it needs one. */
  report(connection: Connection, nowMs: number): void {
    const { view } = connection;
    const { awake, counters } = this.#host;
    const { plan } = connection.downstream;
    if (!view.accepted || !view.wanted) return;
    const unfedMs = awake.ms - view.fedAwakeMs;
    if (unfedMs >= STARVED_MS + plan.sendIntervalMs && view.aoi) view.isStarved = true;
    if (view.aoi && unfedMs >= Math.max(PATIENCE_MS, PATIENCE_SENDS * plan.sendIntervalMs)) {
      counters.add('views_restarted');
      this.restart(connection);
    } else if (view.aoi && view.aoi.refusedZones.size > 0 && this.aois.refuses(view.aoi, regionOf(connection))) {
      counters.add('views_moved');
      this.restart(connection);
    } else if (view.aoi && view.aoi.surplus > 0 && this.aois.hasBetterThan(view.aoi, regionOf(connection))) {
      counters.add('views_moved');
      view.aoi.surplus--;
      this.restart(connection);
    } else if (view.aoi && this.aois.homecomingsLeft > 0 && this.#isToMoveHome(connection)) {
      counters.add('views_moved');
      this.aois.homecomingsLeft--;
      this.restart(connection);
    }
    const isHungry = !view.aoi || unfedMs >= HUNGRY_MS;
    const aoi = view.aoi ?? this.#assign(connection);
    if (!aoi) {
      view.isStarved = true;
      return;
    }
    if (isHungry && connection.route.link) aoi.wantedRegions.add(connection.route.link.region);
    const report = this.#report;
    report.connection = connection.id;
    report.skips = plan.skips;
    report.budgetBytes = connection.downstream.planSend(nowMs);
    view.writeTo(report);
    aoi.rows.add(report);
  }

  publishReports(channels: Iterable<ChannelClient>): void {
    const inParties = [...channels].filter(({ peerGroup }) => peerGroup.promoted.length > 0);
    const limits = { maxBatchBytes: this.#host.plan.maxBatchBytes, overheadBytes: BATCH_OVERHEAD_BYTES };
    for (const aoi of this.aois.all()) {
      if (aoi.viewers === 0 && aoi.reportsOwed === 0) continue;
      aoi.reportsOwed = aoi.viewers > 0 ? EMPTY_REPORTS : aoi.reportsOwed - 1;
      const regions = [...aoi.wantedRegions];
      if (regions.length > 0) aoi.wantedRegions.clear();
      const promotions = inParties.flatMap(({ connection: { id, view }, peerGroup }) =>
        view.aoi === aoi ? { connection: id, entities: peerGroup.promoted } : [],
      );
      this.#host.bus.publish(aoi.subject, { reports: { viewers: aoi.rows.take(), ...limits, regions, promotions } });
    }
    this.aois.planMoves(this.#host.plan.sendIntervalMs);
  }

  /** Its next batches start from nothing, at whichever aoi is then chosen. */
  restart({ view, link }: Connection): void {
    this.remove(view);
    view.restart();
    link.forgetMessages();
  }

  remove(view: View): void {
    if (view.aoi) view.aoi.viewers--;
    view.aoi = undefined;
  }

  /** Sends each batch on at once or not at all. */
  receiveBatches(sender: string, message: Batches, tickMs: number, nowMs: number): void {
    const { counters, metrics, traces } = this.#host;
    const aoi = this.aois.withId(sender);
    if (!aoi || !Number.isSafeInteger(message.tick)) {
      counters.drop(aoi ? 'bus-malformed' : 'bus-unknown-aoi');
      return;
    }
    const late = aoi.timeline.observe(message.tick * tickMs, nowMs);
    const batch = new BatchesReader(message, this.#host.joinPieces);
    const owners = this.#ownersOf(batch);
    for (let row = 0; batch.next(); row++) {
      if (row % WARM_CONNECTIONS === 0) this.#warmer.warm(owners, row, Math.min(row + WARM_CONNECTIONS, owners.length));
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
    while (batch.next()) owners.push(this.#host.connections.withId(batch.connection));
    batch.rewind();
    return owners;
  }

  #forward(
    { view, downstream }: Connection,
    batch: BatchesReader,
    tick: number,
    late: boolean,
    nowMs: number,
  ): string | undefined {
    if (!view.verdicts.arrive(batch.batch)) return 'batch-unwanted';
    view.fedAwakeMs = this.#host.awake.ms;
    view.isStarved = false;
    if (late || view.hasPassed(tick)) return 'batch-stale';
    if (!view.admits(tick)) return 'batch-over-budget';
    const refusal = downstream.sendBatch(batch, nowMs);
    if (!refusal) view.verdicts.sent(batch.batch);
    return refusal;
  }

  #isToMoveHome({ view, route }: Connection): boolean {
    if (!route.link || !view.stay.isDue(route.link.region, this.#host.awake.ms)) return false;
    const home = this.aois.homeWithRoom(route.link.region);
    return home !== undefined && home !== view.aoi;
  }

  #assign({ view, route }: Connection): Aoi | undefined {
    view.aoi = this.aois.choose(route.link?.region);
    view.stay.begin(route.link?.region, this.#host.awake.ms);
    view.fedAwakeMs = this.#host.awake.ms;
    if (view.aoi) view.aoi.viewers++;
    return view.aoi;
  }
}

function regionOf({ route }: Connection): number | undefined {
  return route.link?.region;
}
