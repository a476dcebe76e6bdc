import {
  ChunkSort,
  headCodec,
  roomKeyframeCodec,
  roomTicksCodec,
  type ReplayPort,
  type ReplaySink,
} from '@fraynet/replay';
import {
  decodeRoomChunk,
  decodeRows,
  decodeSnapshot,
  rollbackLayoutOf,
  type Rollback,
  type RoomChunk,
} from '@fraynet/rooms/rollback';
import { MalformedError } from '@fraynet/schema';
import type { Counters, Log } from '@fraynet/telemetry';

/** The largest keyframe and a second of the largest inputs come to less. */
const MAX_CHUNK_BYTES = 128 * 1024;
/** Each holds a file open. Rooms beyond this are not recorded until another closes. */
const MAX_OPEN_ROOMS = 512;
/** Each change of host and each gap starts a file, so this stops a host that makes gaps from filling the folder. */
const MAX_FILES_PER_ROOM = 64;

export interface RecordedRoom {
  readonly id: string;
  readonly mode: string;
  readonly settings: unknown;
  readonly rollback: Rollback;
}

interface Recording {
  /** Undefined from a missing chunk until the next keyframe. */
  sink: ReplaySink | undefined;
  seed: number;
  lastTick: number;
  files: number;
}

/** Writes what the hosts of rollback rooms upload, as files that each begin with a keyframe and have no gap inside. */
export class RoomRecorder {
  readonly #port: ReplayPort;
  readonly #counters: Counters;
  readonly #log: Log;
  readonly #recordings = new Map<string, Recording>();
  #files = 0;

  constructor(port: ReplayPort, counters: Counters, log: Log) {
    this.#port = port;
    this.#counters = counters;
    this.#log = log;
  }

  /** Takes a chunk from a room's host. Its form is checked, but only a replay can show that it is true. */
  take(room: RecordedRoom, bytes: Uint8Array): void {
    const chunk = this.#read(room, bytes);
    if (!chunk) return;
    const recording = this.#recordings.get(room.id) ?? { sink: undefined, seed: 0, lastTick: 0, files: 0 };
    const hasKeyframe = chunk.keyframe.length > 0;
    const { sink: current } = recording;
    const follows = chunk.seed === recording.seed && chunk.afterTick === recording.lastTick;
    const problem = current?.problem ?? (follows || hasKeyframe ? undefined : 'a chunk is missing');
    if (current && problem !== undefined) {
      this.#counters.add('replay_gaps');
      this.#log.warn({ room: room.id, tick: recording.lastTick, reason: problem }, "a room's replay has a gap");
    }
    if (!follows || problem !== undefined || (hasKeyframe && current?.isFull)) closeFile(recording);
    const sink = recording.sink ?? (hasKeyframe ? this.#openFile(room, recording, chunk) : undefined);
    if (!sink) {
      this.#counters.drop('replay-tick', chunk.ticks);
      return;
    }
    if (hasKeyframe) {
      const keyframe = roomKeyframeCodec.encode({ snapshot: chunk.keyframe });
      sink.write({ sort: ChunkSort.keyframe, tick: chunk.afterTick, bytes: keyframe });
    }
    recording.lastTick = chunk.afterTick + chunk.ticks;
    sink.write({ sort: ChunkSort.ticks, tick: recording.lastTick, bytes: roomTicksCodec.encode({ rows: chunk.rows }) });
  }

  close(roomId: string): void {
    const recording = this.#recordings.get(roomId);
    if (recording) closeFile(recording);
    this.#recordings.delete(roomId);
  }

  closeAll(): void {
    for (const roomId of this.#recordings.keys()) this.close(roomId);
  }

  #read(room: RecordedRoom, bytes: Uint8Array): (RoomChunk & { readonly ticks: number }) | undefined {
    const layout = rollbackLayoutOf(room.rollback);
    try {
      if (bytes.length > MAX_CHUNK_BYTES) throw new MalformedError('the chunk is too long');
      const chunk = decodeRoomChunk(bytes);
      const snapshot = chunk.keyframe.length > 0 ? decodeSnapshot(layout, chunk.keyframe) : undefined;
      if (snapshot && (snapshot.seed !== chunk.seed || snapshot.frame.tick !== chunk.afterTick))
        throw new MalformedError('the keyframe is of another tick');
      return { ...chunk, ticks: decodeRows(layout, chunk.rows).length };
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      this.#counters.drop('malformed-room-chunk');
      return undefined;
    }
  }

  #openFile(room: RecordedRoom, recording: Recording, { seed, afterTick }: RoomChunk): ReplaySink | undefined {
    const { id, mode, settings, rollback } = room;
    const hasRoom = this.#recordings.has(id) || this.#recordings.size < MAX_OPEN_ROOMS;
    if (!hasRoom || recording.files >= MAX_FILES_PER_ROOM) return undefined;
    const safeId = id.replace(/[^A-Za-z0-9]/g, '-').slice(0, 64);
    const sink = this.#port.open(`room-${safeId}-match-${seed}-tick-${afterTick}-${++this.#files}`);
    this.#recordings.set(id, Object.assign(recording, { sink, seed, files: recording.files + 1 }));
    const { shapes, hash } = rollbackLayoutOf(rollback);
    const head = {
      game: JSON.stringify(shapes),
      schemaHash: hash,
      room: { id, mode, settings: JSON.stringify(settings) },
    };
    sink.write({ sort: ChunkSort.head, tick: afterTick, bytes: headCodec.encode(head) });
    return sink;
  }
}

function closeFile(recording: Recording): void {
  recording.sink?.write({ sort: ChunkSort.end, tick: recording.lastTick, bytes: new Uint8Array(0) });
  recording.sink?.close();
  recording.sink = undefined;
}
