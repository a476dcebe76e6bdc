import { deflateRawSync } from 'node:zlib';
import {
  ChunkSort,
  FILE_START,
  frameChunk,
  ReplayFile,
  type Chunk,
  type ReplayPort,
  type ReplaySink,
} from '@fraynet/replay';
import { Counters } from '@fraynet/telemetry';
import type { ServerDefinition } from '@fraynet/world';
import { atOnce, Playhead, verify, type ReplayContext, type Verdict } from '@fraynet/zone';

export class Tape implements ReplaySink {
  problem: string | undefined;
  isFull = false;
  readonly name: string;
  readonly chunks: Chunk[] = [];

  constructor(name: string) {
    this.name = name;
  }

  get bytes(): Uint8Array {
    const framed = this.chunks.map((chunk) => frameChunk(chunk, deflateRawSync(chunk.bytes, { level: 1 })));
    return Buffer.concat([FILE_START, ...framed]);
  }

  write(chunk: Chunk): void {
    if (this.problem === undefined) this.chunks.push(chunk);
  }

  close(): void {
    this.problem ??= 'it is closed';
  }
}

/** Keeps a virtual cluster's recordings in memory. */
export class Tapes implements ReplayPort {
  readonly all: Tape[] = [];

  get files(): ReplayFile[] {
    return this.all.map(({ name, bytes }) => fileOf(bytes, name));
  }

  open(name: string): Tape {
    const tape = new Tape(name);
    this.all.push(tape);
    return tape;
  }
}

export function fileOf(bytes: Uint8Array, name = 'tape'): ReplayFile {
  return new ReplayFile(name, { length: bytes.length, read: (at, count) => bytes.subarray(at, at + count) });
}

export function contextOf(server: ServerDefinition): ReplayContext {
  const ignore = (): void => undefined;
  return { server, counters: new Counters(), log: { debug: ignore, info: ignore, warn: ignore, error: ignore } };
}

export function verdictsOf(files: readonly ReplayFile[], context: ReplayContext): Verdict[] {
  return atOnce(verify(files, context));
}

/** What is wrong in the verdicts, with the files' names. */
export function faultsOf(verdicts: readonly Verdict[]): unknown[] {
  return verdicts.flatMap(({ file, difference, problem }) =>
    (difference ?? problem) ? { name: file.name, difference, problem } : [],
  );
}

/** Plays `ticks` from each keyframe, as a seek does. Gives the difference of each, which is undefined if it has none. */
export function seekEach(files: readonly ReplayFile[], context: ReplayContext, ticks = Infinity): unknown[] {
  return files.flatMap((file) =>
    file.chunks
      .filter(({ sort }) => sort === ChunkSort.keyframe)
      .map(({ tick }) => {
        const playhead = Playhead.before(file, tick, context);
        while (playhead.step(tick + ticks));
        return playhead.rerun.difference;
      }),
  );
}
