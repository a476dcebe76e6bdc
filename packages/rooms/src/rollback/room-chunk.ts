// What a host uploads of a recorded match. Replay files keep the keyframe and the rows as they are.
//
//   chunk   | seed (32) | the tick before the first row (varuint) | keyframe bytes (varuint) | keyframe | rows |
//   rows    | count (8) | for each tick: seats (8), for each of those: changed (1) and if so its input, checksum (32) |
//
// A keyframe is a snapshot of the tick before the first row. The first row's inputs are changes from zeros.
import { differs } from '@fraynet/replication';
import { BitReader, BitWriter, Detail, MalformedError } from '@fraynet/schema';
import { MAX_SEATS } from '../limits.ts';
import type { RollbackLayout } from './definition.ts';
import { inputAt, isPlaying, newRow, readWholeTick } from './frame.ts';

export interface RecordedRow {
  readonly row: Int32Array;
  readonly checksum: number;
}

export interface RoomChunk {
  readonly seed: number;
  readonly afterTick: number;
  /** This is empty in a chunk that has no keyframe. */
  readonly keyframe: Uint8Array;
  readonly rows: Uint8Array;
}

export function encodeRoomChunk({ seed, afterTick, keyframe, rows }: RoomChunk): Uint8Array {
  const out = new BitWriter();
  out.bits(seed, 32);
  out.varuint(afterTick);
  out.varuint(keyframe.length);
  for (const part of [keyframe, rows]) for (const byte of part) out.bits(byte, 8);
  return out.toBytes();
}

/** Throws `MalformedError`. The parts are copies, and are not checked. */
export function decodeRoomChunk(bytes: Uint8Array): RoomChunk {
  const input = new BitReader().reset(bytes);
  const seed = input.bits(32);
  const afterTick = readWholeTick(input);
  const keyframeBytes = input.varuint();
  const rest: number[] = [];
  while (!input.isDone) rest.push(input.bits(8));
  if (keyframeBytes > rest.length) throw new MalformedError('the keyframe is cut short');
  const parts = Uint8Array.from(rest);
  return { seed, afterTick, keyframe: parts.subarray(0, keyframeBytes), rows: parts.subarray(keyframeBytes) };
}

/** Takes up to a second's rows. */
export function encodeRows(layout: RollbackLayout, rows: readonly RecordedRow[]): Uint8Array {
  const out = new BitWriter();
  out.bits(rows.length, 8);
  let before = newRow(layout);
  for (const { row, checksum } of rows) {
    out.bits(row[0], MAX_SEATS);
    for (let seat = 0; seat < MAX_SEATS; seat++) {
      if (!isPlaying(row, seat)) continue;
      const at = inputAt(layout, seat);
      const isChanged = differs(row, at, before, at, layout.input.laneCount);
      out.flag(isChanged);
      if (isChanged) layout.input.write(out, row, at, Detail.owner);
    }
    out.bits(checksum, 32);
    before = row;
  }
  return out.toBytes();
}

/** Throws `MalformedError`. */
export function decodeRows(layout: RollbackLayout, bytes: Uint8Array): RecordedRow[] {
  const input = new BitReader().reset(bytes);
  const rows: RecordedRow[] = [];
  let row = newRow(layout);
  for (let count = input.bits(8); count > 0; count--) {
    row = row.slice();
    row[0] = input.bits(MAX_SEATS);
    for (let seat = 0; seat < MAX_SEATS; seat++) {
      const at = inputAt(layout, seat);
      if (!isPlaying(row, seat)) row.fill(0, at, at + layout.input.laneCount);
      else if (input.flag()) layout.input.read(input, row, at, Detail.owner);
    }
    rows.push({ row, checksum: input.bits(32) });
  }
  input.end();
  return rows;
}
