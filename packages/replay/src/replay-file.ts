// The file around the messages of replay.proto, little-endian:
//
//   file    | "fraynet-replay" | version u16 | chunks |
//   chunk   | sort u32 | tick f64 | body bytes u32 | inflated bytes u32 | CRC-32 of the body | CRC-32 of all that | body |
//
// A chunk is a frame of the store's framing.ts, whose body is raw deflate. The checksum of its header lets a reader
// find the keyframes without reading any body.
import { inflateRawSync } from 'node:zlib';
import { MalformedRowsError, viewOf } from '@fraynet/bus';
import { frameBytes, hasIntactBody, isBlank, sealFrame } from '@fraynet/store';
import { ChunkSort, headCodec, type Chunk, type Head } from './chunks.ts';

const MAGIC = new TextEncoder().encode('fraynet-replay');
const VERSION = 2;
export const FILE_START: Uint8Array = Uint8Array.of(...MAGIC, VERSION, 0);

const HEADER = { sort: 0, tick: 4, bodyBytes: 12, inflatedBytes: 16, bodyCrc: 20, headerCrc: 24, body: 28 } as const;
export const MAX_CHUNK_BYTES = 256 * 1024 * 1024;

/** `body` is the chunk's bytes, deflated. */
export function frameChunk({ sort, tick, bytes }: Chunk, body: Uint8Array): Uint8Array {
  const framed = new Uint8Array(HEADER.body + body.length);
  const view = viewOf(framed);
  view.setUint32(HEADER.sort, sort, true);
  view.setFloat64(HEADER.tick, tick, true);
  view.setUint32(HEADER.inflatedBytes, bytes.length, true);
  framed.set(body, HEADER.body);
  return sealFrame(HEADER, framed);
}

/** A file cannot be played, or not any further. The message reads on from the file's name, as in "is empty". */
export class ReplayError extends Error {
  override readonly name = 'ReplayError';
}

export interface ByteSource {
  readonly length: number;
  /** Gives fewer bytes only at the end. */
  read(at: number, count: number): Uint8Array;
}

export interface ChunkEntry extends Omit<Chunk, 'bytes'> {
  readonly at: number;
  readonly bodyBytes: number;
  readonly inflatedBytes: number;
}

/** A file that is open for reading. It holds a list of the chunks, and none of their bodies. */
export class ReplayFile {
  readonly name: string;
  readonly version: number;
  /** Undefined if the file ends before its first keyframe. */
  readonly head: Head | undefined;
  /** The keyframes and the ticks. The first is a keyframe. */
  readonly chunks: ChunkEntry[] = [];
  /** Whether its zone finished it. */
  isClosed = false;
  /** Set if the list of chunks ends at damage, and not at the end of the file. */
  damage: ReplayError | undefined;
  readonly #source: ByteSource;

  /** Throws `ReplayError`. */
  constructor(name: string, source: ByteSource) {
    this.name = name;
    this.#source = source;
    this.version = checkStart(source.read(0, FILE_START.length));
    const entries = this.#list();
    if (entries.length < 2 && this.damage) throw this.damage;
    if (entries.length < 2) return;
    if (entries[0].sort !== ChunkSort.head || entries[1].sort !== ChunkSort.keyframe) throw damaged(FILE_START.length);
    this.head = this.decode(entries[0], headCodec);
    this.chunks = entries.slice(1);
  }

  get bytes(): number {
    return this.#source.length;
  }

  /** The tick of its first keyframe. */
  get firstTick(): number {
    return this.chunks.at(0)?.tick ?? 0;
  }

  get lastTick(): number {
    return this.chunks.at(-1)?.tick ?? 0;
  }

  /** Throws `ReplayError`. */
  decode<Message>(entry: ChunkEntry, codec: { decode(bytes: Uint8Array): Message }): Message {
    const frame = this.#source.read(entry.at, HEADER.body + entry.bodyBytes);
    if (frame.length < HEADER.body || !hasIntactBody(HEADER, frame)) throw damaged(entry.at);
    try {
      const bytes = inflateRawSync(frame.subarray(HEADER.body), { maxOutputLength: Math.max(1, entry.inflatedBytes) });
      if (bytes.length !== entry.inflatedBytes) throw new MalformedRowsError('the chunk has another length');
      // A Buffer's `slice` makes no copy, as the readers of these messages expect it to.
      return codec.decode(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length));
    } catch (cause) {
      throw damaged(entry.at, cause);
    }
  }

  #list(): ChunkEntry[] {
    const entries: ChunkEntry[] = [];
    for (let at = FILE_START.length; !this.isClosed;) {
      const header = this.#source.read(at, HEADER.body);
      if (header.length < HEADER.body) break;
      const entry = entryOf(header, at);
      if (!entry || entry.tick < (entries.at(-1)?.tick ?? -Infinity)) {
        if (!this.#isBlankFrom(at)) this.damage = damaged(at);
        break;
      }
      at += HEADER.body + entry.bodyBytes;
      if (at > this.#source.length) break;
      this.isClosed = entry.sort === ChunkSort.end;
      if (entry.sort >= ChunkSort.head && entry.sort < ChunkSort.end) entries.push(entry);
    }
    return entries;
  }

  #isBlankFrom(start: number): boolean {
    const step = 64 * 1024;
    for (let at = start; at < this.#source.length; at += step) if (!isBlank(this.#source.read(at, step))) return false;
    return true;
  }
}

/** Returns the file's version. */
function checkStart(start: Uint8Array): number {
  if (start.length === 0) throw new ReplayError('is empty');
  if (start.subarray(0, MAGIC.length).some((byte, i) => byte !== MAGIC[i]))
    throw new ReplayError('is not a Fraynet replay');
  const version = start.length < FILE_START.length ? VERSION : viewOf(start).getUint16(MAGIC.length, true);
  if (version === 0) throw damaged(MAGIC.length);
  if (version > VERSION)
    throw new ReplayError(`has format version ${version}, and this Fraynet reads up to ${VERSION}; use a newer one`);
  return version;
}

/** Undefined if the header is damaged. */
function entryOf(header: Uint8Array, at: number): ChunkEntry | undefined {
  const view = viewOf(header);
  const entry = {
    at,
    sort: view.getUint32(HEADER.sort, true),
    tick: view.getFloat64(HEADER.tick, true),
    bodyBytes: view.getUint32(HEADER.bodyBytes, true),
    inflatedBytes: view.getUint32(HEADER.inflatedBytes, true),
  };
  const isIntact = frameBytes(HEADER, header) !== undefined;
  // Deflate makes what it cannot shrink a little longer.
  const fits = entry.inflatedBytes <= MAX_CHUNK_BYTES && entry.bodyBytes <= 2 * entry.inflatedBytes + 64;
  return isIntact && fits && Number.isSafeInteger(entry.tick) ? entry : undefined;
}

function damaged(at: number, cause?: unknown): ReplayError {
  return new ReplayError(`is damaged at byte ${at}`, { cause });
}
