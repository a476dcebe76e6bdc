export {
  ANCHOR,
  BatchItemWriter,
  BatchReader,
  BINDING,
  detailOf,
  FORMS,
  MISSED_INPUTS_MODULUS,
  PROMOTED,
} from './batch-format.ts';
export type { BatchVisitor, InputFeedback, RecordForm } from './batch-format.ts';
export { DELAY_INTERVALS, MID_STRETCH } from './draw-delay.ts';
export { gameSchema, type GameSchema } from './game-schema.ts';
export { MAX_MARKS, MAX_SHOTS, type Mark, type Shot, type ViewClaim } from './view-claim.ts';
export { differs, InputCodec, InputMessage, InputRing } from './input-history.ts';
export { TIER_REACH } from './position-window.ts';
export { SequenceFilter } from './sequence-filter.ts';
export {
  commandBody,
  eventBody,
  itemAt,
  MAX_MESSAGES_AHEAD,
  MAX_PENDING_COMMANDS,
  readCommand,
  readRestart,
  readSequence,
  mismatchOf,
  readSync,
  readZoneMessage,
  refusalBody,
  replyBody,
  restartMessage,
  syncMessage,
  withSequence,
  type MessageBody,
  type ReplyStatus,
  type Restart,
  type Sync,
} from './session-messages.ts';
