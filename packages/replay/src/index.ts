export {
  headCodec,
  keyframeCodec,
  roomKeyframeCodec,
  roomTicksCodec,
  ticksCodec,
  type Conditions,
  type Head,
  type Keyframe,
  type RecordedArrival,
  type RecordedGhosts,
  type RecordedTick,
  type SessionNotes,
  type Step,
  type Stop,
} from './messages.ts';
export { FILE_START, frameChunk, MAX_CHUNK_BYTES, ReplayError, ReplayFile } from './replay-file.ts';
export { ChunkSort, type Chunk, type ReplayPort, type ReplaySink } from './replay-port.ts';
