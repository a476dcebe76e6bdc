export { DatagramCodec, MAX_DATAGRAM_BYTES, MAX_PROBE_TICKS } from './datagram.ts';
export type { ChecksumRun, Datagram, InputRun } from './datagram.ts';
export { defineRollback, isRollback, rollbackHash, rollbackLayoutOf } from './definition.ts';
export type { Rollback, RollbackEvent, RollbackEventName, RollbackInput, RollbackState } from './definition.ts';
export type { RollbackSetup } from './options.ts';
export { Frame, inputAt, newRow, type Emitted } from './frame.ts';
export { MAX_SEATS, WINDOW_MS } from './limits.ts';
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
} from './referee.ts';
export type { MatchEnd, MatchRecord } from './referee.ts';
export type { Desync, Report } from './report.ts';
export type { RollbackLayout } from './rollback-layout.ts';
export { decodeRoomChunk, decodeRows, encodeRoomChunk, encodeRows } from './room-chunk.ts';
export type { RecordedRow, RoomChunk } from './room-chunk.ts';
export { decodeSnapshot, encodeSnapshot } from './snapshot.ts';
