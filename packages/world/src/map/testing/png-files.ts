import { crc32, deflateSync } from 'node:zlib';

// Writes PNGs, good and bad, with none of the code that reads them.

export function chunk(type: string, data: Uint8Array): Buffer {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  whole.writeUInt32BE(data.length);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}

export function pngOf(
  { width = 2, height = 2, depth = 16, colourType = 0, interlace = 0 },
  scanlines: Uint8Array = Buffer.alloc(10),
  ...extras: Buffer[]
): Buffer {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, colourType, 0, 0, interlace]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const data = deflateSync(scanlines);
  const halves = [data.subarray(0, data.length >> 1), data.subarray(data.length >> 1)];
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', header),
    ...extras,
    ...halves.map((half) => chunk('IDAT', half)),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** The pass of each pixel in a block of 8 by 8. */
const PASSES = ['16462646', '77777777', '56565656', '77777777', '36463646', '77777777', '56565656', '77777777'];

/** Each line is filtered against the one above it in its pass. */
export function scanlinesOf(rows: readonly number[][], isInterlaced = false): Buffer {
  const lines = [...(isInterlaced ? '1234567' : '*')].flatMap((pass) =>
    rows
      .map((row, y) => row.filter((_, x) => pass === '*' || PASSES[y % 8][x % 8] === pass))
      .filter((row) => row.length > 0)
      .map((row) => row.flatMap((value) => [value >> 8, value & 0xff]))
      .map((line, y, all) => [2, ...line.map((byte, i) => byte - (all[y - 1]?.[i] ?? 0))]),
  );
  return Buffer.from(lines.flat());
}
