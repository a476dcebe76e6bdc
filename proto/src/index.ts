export {
  BatchesReader,
  BatchesWriter,
  MAX_PIECES,
  piecesOfRow,
  type BatchAddress,
  type JoinPieces,
} from './batch-pieces.ts';
export { BusCodec } from './bus-codec.ts';
export { InputRowsWriter, readInputRows } from './input-rows.ts';
export type * from './messages.ts';
export { MalformedRowsError, viewOf } from './packed-bytes.ts';
export { countReportRows, readReportRows, ReportRowsWriter, wasDelivered, type ViewerReport } from './report-rows.ts';
export { SessionStream } from './session-stream.ts';
export { BEACON_MS, PRESENCE_SUBJECT, processSubject, REGION, stateSubject } from './subjects.ts';
export { StateRowsReader, StateRowsWriter, type EntityRow, type EventRow, type PlayerRow } from './state-rows.ts';
