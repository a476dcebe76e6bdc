import type { Chunk } from './replay-file.ts';

/** One file. No call waits for the disk, or throws. */
export interface ReplaySink {
  /** Why it takes nothing more. What it has written until then still plays. */
  readonly problem: string | undefined;
  /** Whether the next keyframe should begin another. */
  readonly isFull: boolean;
  /** It keeps the chunk's bytes. */
  write(chunk: Chunk): void;
  close(): void;
}

/** Where a zone's recordings go. */
export interface ReplayPort {
  /** `name` is made of letters, digits and dashes, and is never given twice. */
  open(name: string): ReplaySink;
}
