export {
  ANCHOR,
  BatchItemWriter,
  BatchReader,
  BINDING,
  detailOf,
  FORMS,
  MISSED_INPUTS_MODULUS,
  PROMOTED,
  type BatchVisitor,
  type InputFeedback,
  type RecordForm,
} from './batch-format.ts';
export {
  DELAY_INTERVALS,
  MAX_MARKS,
  MAX_SHOTS,
  MID_STRETCH,
  type Mark,
  type Shot,
  type ViewClaim,
} from './view-claim.ts';
export { gameSchema, type GameSchema } from './game-schema.ts';
export { differs, InputCodec, InputMessage, InputRing } from './input-history.ts';
export { TIER_REACH } from './low-bits.ts';
export {
  commandBody,
  eventBody,
  itemAt,
  MAX_MESSAGES_AHEAD,
  MAX_PENDING_COMMANDS,
  mismatchOf,
  readCommand,
  readRestart,
  readSequence,
  readSync,
  readZoneMessage,
  refusalBody,
  replyBody,
  restartMessage,
  SequenceFilter,
  syncMessage,
  withSequence,
  type MessageBody,
  type ReplyStatus,
  type Restart,
  type Sync,
} from './session-messages.ts';
