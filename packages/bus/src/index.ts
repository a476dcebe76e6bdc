export { regionMessageBytes, RegionStream } from './acked-stream.ts';
export type { Bus } from './bus.ts';
export { checkedCodec, codec } from './message-codec.ts';
export * from './messages.ts';
export * from './session-streams.ts';
export * from './channel-server.ts';
export { checkNamespace, kvNameOf, subjectPrefixOf } from './nats/namespace.ts';
export {
  BatchesReader,
  BatchesWriter,
  MAX_PIECES,
  piecesOfRow,
  type BatchAddress,
  type JoinPieces,
} from './rows/batch-pieces.ts';
export { InputRowsWriter, readInputRows } from './rows/input-rows.ts';
export { LinkRowsWriter, readLinkRows } from './rows/link-rows.ts';
export { bytesOf, lanesOf, MalformedRowsError, viewOf, wholeNumbersOf } from './rows/packed-bytes.ts';
export {
  blankReport,
  countReportRows,
  readReportRows,
  ReportRowsWriter,
  wasDelivered,
  type ViewerReport,
} from './rows/report-rows.ts';
export { StateRowsReader, StateRowsWriter, type EntityRow, type EventRow, type PlayerRow } from './rows/state-rows.ts';
export { BusCodec } from './bus-codec.ts';
export {
  ANNOUNCEMENTS_SUBJECT,
  BEACON_MS,
  isProcessId,
  LOBBIES_SUBJECT,
  PRESENCE_SUBJECT,
  processSubject,
  stateSubject,
  TIMELINE_LOST_MS,
  ZONES_SUBJECT,
} from './subjects.ts';
