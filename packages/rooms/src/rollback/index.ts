export {
  DatagramCodec,
  MAX_DATAGRAM_BYTES,
  MAX_PROBE_TICKS,
  type ChecksumRun,
  type Datagram,
  type InputRun,
} from './datagram.ts';
export {
  defineRollback,
  isRollback,
  MAX_SEATS,
  rollbackHash,
  rollbackLayoutOf,
  WINDOW_MS,
  type Rollback,
  type RollbackEvent,
  type RollbackEventName,
  type RollbackInput,
  type RollbackLayout,
  type RollbackSetup,
  type RollbackState,
} from './definition.ts';
export { decodeSnapshot, encodeSnapshot, Frame, inputAt, newRow, type Emitted } from './frame.ts';
export {
  addSeat,
  clearLack,
  isOver,
  lacksState,
  memberAt,
  removeSeat,
  seatsOf,
  startMatch,
  takeReport,
  type MatchEnd,
  type MatchRecord,
} from './referee.ts';
export type { Desync, Report } from './report.ts';
export {
  decodeRoomChunk,
  decodeRows,
  encodeRoomChunk,
  encodeRows,
  type RecordedRow,
  type RoomChunk,
} from './room-chunk.ts';
