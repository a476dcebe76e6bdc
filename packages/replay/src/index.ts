export {
  ChunkSort,
  headCodec,
  keyframeCodec,
  roomKeyframeCodec,
  roomTicksCodec,
  ticksCodec,
  type Chunk,
  type Conditions,
  type Head,
  type Keyframe,
  type RecordedArrival,
  type RecordedGhosts,
  type RecordedTick,
  type ReplayPort,
  type ReplaySink,
  type SessionNotes,
  type Step,
  type Stop,
} from './chunks.ts';
export { FILE_START, frameChunk, MAX_CHUNK_BYTES, ReplayError, ReplayFile } from './replay-file.ts';
export { NO_LANES, RowReader, RowWriter } from './rows.ts';
