export { mailBytes, MailStream, SessionStream } from './acked-stream.ts';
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
export { LinkRowsWriter, readLinkRows } from './link-rows.ts';
export * from './messages.ts';
export { bytesOf, lanesOf, MalformedRowsError, viewOf, wholeNumbersOf } from './packed-bytes.ts';
export { MAX_EPOCH, MAX_REGIONS, RegionDirectory } from './region-directory.ts';
export {
  blankReport,
  countReportRows,
  readReportRows,
  ReportRowsWriter,
  wasDelivered,
  type ViewerReport,
} from './report-rows.ts';
export { StateRowsReader, StateRowsWriter, type EntityRow, type EventRow, type PlayerRow } from './state-rows.ts';
export * from './stored.ts';
export {
  ANNOUNCEMENTS_SUBJECT,
  BEACON_MS,
  isProcessId,
  LOBBIES_SUBJECT,
  LOBBY_SLICE_MS,
  PRESENCE_SUBJECT,
  processSubject,
  stateSubject,
  TIMELINE_LOST_MS,
  ZONES_SUBJECT,
} from './subjects.ts';
