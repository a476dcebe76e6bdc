import { MalformedRowsError, RowsWriter, viewOf } from './packed-bytes.ts';

/*
 *   0            4      6       8        16       20         24             28              32
 *   | connection | view | skips | entity | budget | resolved | delivered low | delivered high |        little-endian
 */
const VIEW = 4;
const SKIPS = 6;
const ENTITY = 8;
const BUDGET = 16;
const RESOLVED = 20;
const DELIVERED_LOW = 24;
const DELIVERED_HIGH = 28;
const ROW_BYTES = 32;

/** What a gateway tells an aoi about one viewer. Each report stands alone, so losing one costs nothing. */
export class ViewerReport {
  connection = 0;
  /** 0 to 255. The gateway changes it to start the view afresh; batches are then numbered from 0 again. */
  view = 0;
  /** How many sends to leave out after each that the viewer gets. */
  skips = 0;
  entity = 0;
  /** What the next send may cost, counting `Reports.overhead_bytes` for each batch. */
  budgetBytes = 0;
  /** Every batch numbered below this is known to be delivered or lost. It wraps at 2^32, as batch numbers do. */
  resolved = 0;
  /** Bit i is set if batch `resolved - 1 - i` was delivered. */
  deliveredLow = 0;
  /** The same for batch `resolved - 33 - i`. */
  deliveredHigh = 0;
}

/** Whether a resolved batch was delivered. One too old for the report counts as lost, which only costs a resend. */
export function wasDelivered(
  report: Pick<ViewerReport, 'resolved' | 'deliveredLow' | 'deliveredHigh'>,
  batch: number,
): boolean {
  const age = (report.resolved - 1 - batch) >>> 0;
  if (age >= 64) return false;
  return (((age < 32 ? report.deliveredLow : report.deliveredHigh) >>> (age & 31)) & 1) === 1;
}

export class ReportRowsWriter extends RowsWriter {
  add(report: Readonly<ViewerReport>): void {
    const at = this.out.append(ROW_BYTES);
    const { view } = this.out;
    view.setUint32(at, report.connection, true);
    view.setUint16(at + VIEW, report.view, true);
    view.setUint16(at + SKIPS, report.skips, true);
    view.setFloat64(at + ENTITY, report.entity, true);
    view.setUint32(at + BUDGET, report.budgetBytes, true);
    view.setUint32(at + RESOLVED, report.resolved, true);
    view.setInt32(at + DELIVERED_LOW, report.deliveredLow, true);
    view.setInt32(at + DELIVERED_HIGH, report.deliveredHigh, true);
  }
}

export function countReportRows(rows: Uint8Array): number {
  if (rows.length % ROW_BYTES !== 0) throw new MalformedRowsError(`${rows.length} bytes are not whole report rows`);
  return rows.length / ROW_BYTES;
}

/** Calls `onRow` with one object, refilled for each row. */
export function readReportRows(rows: Uint8Array, onRow: (report: Readonly<ViewerReport>) => void): void {
  const end = countReportRows(rows) * ROW_BYTES;
  const view = viewOf(rows);
  const report = new ViewerReport();
  for (let at = 0; at < end; at += ROW_BYTES) {
    report.connection = view.getUint32(at, true);
    report.view = view.getUint16(at + VIEW, true);
    report.skips = view.getUint16(at + SKIPS, true);
    report.entity = view.getFloat64(at + ENTITY, true);
    report.budgetBytes = view.getUint32(at + BUDGET, true);
    report.resolved = view.getUint32(at + RESOLVED, true);
    report.deliveredLow = view.getInt32(at + DELIVERED_LOW, true);
    report.deliveredHigh = view.getInt32(at + DELIVERED_HIGH, true);
    onRow(report);
  }
}
