export { regionMessageBytes, RegionStream, SessionStream } from './acked-stream.ts';
export type { Bus } from './bus.ts';
export { checkedCodec, codec } from './message-codec.ts';
export {
  Phase,
  type AoiBeacon,
  type Batches,
  type Body,
  type Border,
  type Close,
  type Company,
  type Data,
  type Downlink,
  type Effect,
  type Envelope,
  type Filled,
  type GatewayBeacon,
  type GhostPlayer,
  type Guest,
  type InputTrace,
  type Join,
  type ReliableEvent,
  type LobbyBeacon,
  type LobbyTraffic,
  type LooseParcel,
  type RegionMessage,
  type Maybe,
  type Handoff,
  type Peer,
  type PeerParcel,
  type RegionClaim,
  type RegionState,
  type Reports,
  type Resync,
  type Search,
  type SearchAnswer,
  type SessionEvent,
  type Slice,
  type TaskDone,
  type TaskResult,
  type Uplink,
  type ZoneBeacon,
} from './messages.ts';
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
  LOBBY_SLICE_MS,
  PRESENCE_SUBJECT,
  processSubject,
  stateSubject,
  TIMELINE_LOST_MS,
  ZONES_SUBJECT,
} from './subjects.ts';
