export { RegionState } from './region/region-state.ts';
export { Region } from './region/region.ts';
export type { Difference } from './replay/difference.ts';
export { checkGame, keyframeBefore, Playhead } from './replay/playhead.ts';
export {
  ChunkSort,
  FILE_START,
  frameChunk,
  MAX_CHUNK_BYTES,
  ReplayError,
  ReplayFile,
  type Chunk,
} from './replay/replay-file.ts';
export type { ReplayPort, ReplaySink } from './replay/replay-port.ts';
export type { ReplayContext } from './replay/rerun.ts';
export { inOrder, verify, type Verdict } from './replay/verify.ts';
export { startZone } from './start-zone.ts';
export { parseRecord, type PlayerRecord } from './storage/player-record.ts';
export type { StorePort, StoreReply, StoreRequest } from './storage/zone-store.ts';
export { ban, kick } from './zone-admin.ts';
export { ZoneCore } from './zone-core.ts';
