/** A reader passes over a sort that it does not know. */
export const ChunkSort = { head: 1, keyframe: 2, ticks: 3, end: 4 } as const;

export interface Chunk {
  readonly sort: number;
  /** The last that it covers. */
  readonly tick: number;
  readonly bytes: Uint8Array;
}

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

/** Where a service's recordings go. */
export interface ReplayPort {
  /** `name` is made of letters, digits and dashes, and is never given twice. */
  open(name: string): ReplaySink;
}
