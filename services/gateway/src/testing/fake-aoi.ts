import {
  BatchesWriter,
  BusCodec,
  CellSet,
  PRESENCE_SUBJECT,
  processSubject,
  readReportRows,
  wasDelivered,
  type Reports,
  type ViewerReport,
} from '@fraynet/bus';
import { fail, type Publish } from './fake-zone.ts';

export interface FakeViewer {
  report: ViewerReport;
  nextBatch: number;
  /** By batch number. */
  readonly verdicts: boolean[];
}

/** The lengths of the batches that a viewer is sent each time. */
export type BatchPlan = (budgetBytes: number, limits: Reports) => number[];

const ONE_SMALL_BATCH: BatchPlan = () => [40];

/** As in a crowd. */
export const WHOLE_BUDGET: BatchPlan = (budgetBytes, { maxBatchBytes, overheadBytes }) => {
  const lengths: number[] = [];
  for (let left = budgetBytes; left >= overheadBytes + 4; left -= overheadBytes + lengths[lengths.length - 1]) {
    lengths.push(Math.min(maxBatchBytes - (lengths.length % 4), left - overheadBytes));
  }
  return lengths;
};

/** An aoi for one gateway, with no world: a batch is its own number, then zeros. */
export class FakeAoi {
  readonly id: string;
  readonly reportTimesMs: number[] = [];
  viewers = new Map<number, FakeViewer>();
  othersViewers = 0;
  isDraining = false;
  plan = ONE_SMALL_BATCH;
  readonly #bus: BusCodec;
  #gateway: { subject: string; limits: Reports } | undefined;
  #beaconDueMs = 0;

  constructor(id: string, publish: Publish) {
    this.id = id;
    this.#bus = new BusCodec(id, { publish, drop: fail });
  }

  viewer(connection: number): FakeViewer {
    const viewer = this.viewers.get(connection);
    if (!viewer) throw new Error(`${this.id} has no viewer ${connection}`);
    return viewer;
  }

  receive(bytes: Uint8Array, nowMs: number): void {
    this.#bus.receive(bytes, ({ sender, reports }) => {
      if (!reports) return;
      const before = this.viewers;
      this.reportTimesMs.push(nowMs);
      this.#gateway = { subject: processSubject(sender), limits: reports };
      this.viewers = new Map();
      readReportRows(reports.viewers, (report) => {
        const known = before.get(report.connection);
        const viewer = known?.report.view === report.view ? known : { report, nextBatch: 0, verdicts: [] as boolean[] };
        viewer.report = { ...report };
        while (viewer.verdicts.length < report.resolved)
          viewer.verdicts.push(wasDelivered(report, viewer.verdicts.length));
        this.viewers.set(report.connection, viewer);
      });
    });
  }

  update(nowMs: number): void {
    if (nowMs < this.#beaconDueMs) return;
    this.#beaconDueMs = nowMs + 100;
    const viewers = this.viewers.size + this.othersViewers;
    const wanted = { regions: [0], cells: new CellSet().bytes, pins: new Uint8Array(0) };
    const aoiBeacon = { viewers, gateway: '', ...wanted, isDraining: this.isDraining, refusedZones: [] };
    this.#bus.publish(PRESENCE_SUBJECT, { aoiBeacon });
  }

  sendBatches(tick: number): void {
    if (!this.#gateway) return;
    const writer = new BatchesWriter();
    for (const viewer of this.viewers.values()) {
      const { connection, view, budgetBytes } = viewer.report;
      for (const [i, length] of this.plan(budgetBytes, this.#gateway.limits).entries()) {
        const batch = viewer.nextBatch++;
        const head = writer.addPiece(new DataView(Uint32Array.of(batch).buffer), 0, 4);
        const rest = writer.addPiece(new DataView(new ArrayBuffer(length)), 4, length);
        writer.addBatch({ connection, view, batch, overflow: i > 0 }, Uint16Array.of(head, rest), 2, length);
      }
    }
    if (!writer.isEmpty) this.#bus.publish(this.#gateway.subject, { batches: writer.take(tick) });
  }
}
