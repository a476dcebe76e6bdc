export * from './chunks.ts';
export { FILE_START, frameChunk, MAX_CHUNK_BYTES, ReplayError, ReplayFile } from './replay-file.ts';
export * from './rows.ts';
