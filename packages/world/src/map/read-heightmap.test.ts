import { Random } from '@fraynet/schema';
import { describe, expect, it } from 'vitest';
import { defineMap, MapError, readHeightmap } from './index.ts';
import type { HeightmapOptions } from './read-heightmap.ts';
import { chunk, pngOf, scanlinesOf } from './testing/png-files.ts';

/** With these, a height is its sample. */
const PNG = { format: 'png', lowM: 0, highM: 65_535 } as const;
const RAW = { ...PNG, format: 'raw' } as const;

const hills = (width: number, height = width): number[][] =>
  Array.from({ length: height }, (_, z) =>
    Array.from({ length: width }, (_, x) => Math.round(30_000 + 9000 * Math.sin(x / 40) + 7000 * Math.sin(z / 30))),
  );
const rawOf = (rows: number[][]): Buffer => Buffer.from(Uint16Array.from(rows.flat()).buffer);
const read = (bytes: Uint8Array | ArrayBuffer, options: HeightmapOptions): number[] =>
  Array.from(readHeightmap(bytes, options).heights);

const ROWS = hills(13, 11);
const GOOD_PNG = pngOf({ width: 13, height: 11 }, scanlinesOf(ROWS));

describe('readHeightmap', () => {
  it.each([513, 505])('makes one map of a PNG and of raw files in either byte order, %i samples a side', (side) => {
    const rows = hills(side);
    const hashes = [
      readHeightmap(pngOf({ width: side, height: side }, scanlinesOf(rows)), PNG),
      readHeightmap(rawOf(rows), RAW),
      readHeightmap(rawOf(rows).swap16(), { ...RAW, byteOrder: 'big' }),
      readHeightmap(rawOf(rows.toReversed()), { ...RAW, flipRows: true }),
      { heights: rows.flat() },
    ].map((heightmap) => defineMap({ ground: { ...heightmap, sizeM: 1000 } }).hash);
    expect(new Set(hashes).size).toBe(1);
  });

  it('scales samples to the range of heights', () => {
    const samples = rawOf([[0, 32_768, 32_896, 65_535]]);
    expect(read(samples, { format: 'raw', lowM: -256, highM: 256 - 1 / 128 })).toEqual([-256, 0, 1, 256 - 1 / 128]);
  });

  it('reads oblongs, from an ArrayBuffer or from any offset in one', () => {
    const shifted = (bytes: Buffer): Buffer => Buffer.concat([Buffer.alloc(1), bytes]).subarray(1);
    expect(read(shifted(GOOD_PNG), PNG)).toEqual(ROWS.flat());
    expect(read(new Uint8Array(GOOD_PNG).buffer, PNG)).toEqual(ROWS.flat());
    expect(read(shifted(rawOf(ROWS)), { ...RAW, columns: 13 })).toEqual(ROWS.flat());
  });

  it.each([2, 3, 8, 13])('reads an interlaced PNG %i wide', (width) => {
    const rows = hills(width, 11);
    expect(read(pngOf({ width, height: 11, interlace: 1 }, scanlinesOf(rows, true)), PNG)).toEqual(rows.flat());
  });

  it('passes over what an editor adds to a PNG', () => {
    const extras = ['iCCP', 'gAMA', 'tEXt', 'IHDR'].map((type) => chunk(type, Buffer.from('anything')));
    const file = Buffer.concat([pngOf({ width: 13, height: 11 }, scanlinesOf(ROWS), ...extras), Buffer.from('\n')]);
    expect(read(file, PNG)).toEqual(ROWS.flat());
  });

  const pointer = Buffer.from('version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 526338\n');
  it.each<[string, Uint8Array, HeightmapOptions]>([
    ['is 8-bit greyscale; export it as 16-bit greyscale', pngOf({ depth: 8 }), PNG],
    ['is 16-bit colour;', pngOf({ colourType: 2 }), PNG],
    ['is 16-bit greyscale with alpha;', pngOf({ colourType: 4 }), PNG],
    ['is 60000 by 60000 samples, and a side must have 2 to 4097', pngOf({ width: 60_000, height: 60_000 }), PNG],
    ['is 0 by 2 samples', pngOf({ width: 0 }), PNG],
    ['holds more pixels than its header says', pngOf({}, Buffer.alloc(2 ** 24)), PNG],
    ['holds fewer pixels than its header says', pngOf({}, Buffer.alloc(9)), PNG],
    ['is truncated', GOOD_PNG.subarray(0, -20), PNG],
    ['is damaged: CRC mismatch', Buffer.from(GOOD_PNG).fill(0, 30, 32), PNG],
    ['as by a copy in text mode', Buffer.from(GOOD_PNG.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'), PNG],
    ['is not a PNG', rawOf(ROWS), PNG],
    ['is a PNG, not raw samples', GOOD_PNG, RAW],
    ['is a Git LFS pointer', pointer, PNG],
    ['is a Git LFS pointer', pointer, RAW],
    ['is a web page', Buffer.from('\n<!DOCTYPE html>'), RAW],
    ['is empty', Buffer.alloc(0), RAW],
    ['wrong length: 143 samples make no square', rawOf(ROWS), RAW],
    ['143 samples make no whole rows of 12 columns', rawOf(ROWS), { ...RAW, columns: 12 }],
    ['it seems to be 8-bit', Buffer.alloc(513 * 513), RAW],
    ['is 2 by 5000 samples', Buffer.alloc(20_000), { ...RAW, columns: 2 }],
    ["set byteOrder to 'big'", rawOf(hills(65)).swap16(), RAW],
    ['highM must be a number from 0 to 1000000, not -1', GOOD_PNG, { ...PNG, highM: -1 }],
    ['format must be one of "png", "raw", not "r16"', GOOD_PNG, { ...PNG, format: 'r16' as 'png' }],
    ['unknown key "flip"', GOOD_PNG, { ...PNG, flip: true } as HeightmapOptions],
    ['takes a file\'s bytes, as a Uint8Array or an ArrayBuffer, not "hills.png"', 'hills.png' as never, PNG],
  ])('says of a bad file or option: %s', (message, bytes, options) => {
    expect(() => readHeightmap(bytes, options)).toThrow(message);
    expect(() => readHeightmap(bytes, options)).toThrow(MapError);
  });

  it('reads a mutated PNG as the original or throws a MapError, and throws nothing else for a raw file', () => {
    const random = new Random(1);
    const index = (length: number): number => Math.floor(random.next() * length);
    const mutated = (bytes: Buffer): Buffer => {
      const at = index(bytes.length);
      const patch = Buffer.from(Array.from({ length: index(3) }, () => index(256)));
      const kept = [patch.length, index(4), bytes.length][index(3)];
      return Buffer.concat([bytes.subarray(0, at), patch, bytes.subarray(at + kept)]);
    };
    const outcomeOf = (bytes: Buffer, options: HeightmapOptions): string => {
      try {
        return read(bytes, options).join() === ROWS.flat().join() ? 'same' : 'other';
      } catch (error) {
        return (error as Error).name;
      }
    };
    const outcomes = (make: () => Buffer, options: HeightmapOptions): string[] =>
      [...new Set(Array.from({ length: 1500 }, () => outcomeOf(make(), options)))].sort();
    expect(outcomes(() => mutated(GOOD_PNG), PNG)).toEqual(['MapError', 'same']);
    const withGoodChecksums = (): Buffer => pngOf({ width: 13, height: 11 }, mutated(scanlinesOf(ROWS)));
    expect(outcomes(withGoodChecksums, PNG)).toEqual(['MapError', 'other', 'same']);
    expect(outcomes(() => mutated(rawOf(ROWS)), { ...RAW, columns: 13 })).toEqual(['MapError', 'other', 'same']);
  });
});
