// Reads the samples of a 16-bit greyscale PNG. A PNG is its signature and then chunks,
// of which IHDR is the first and IEND the last:
//
//   chunk:       length u32 | type, 4 letters | data | CRC u32
//   IHDR's data: width u32 | height u32 | bit depth u8 | colour type u8 | compression u8 | filter u8 | interlace u8
import { decode } from 'fast-png';
import { Unzlib } from 'fflate';
import { checkSamples, MapError } from './map-checks.ts';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const TYPE_AT = 4;
const DATA_AT = 8;
const FRAMING_BYTES = 12;
const Header = { width: 0, height: 4, depth: 8, colourType: 9, interlace: 12, bytes: 13 } as const;
const COLOUR_TYPES: Partial<Record<number, string>> = {
  0: 'greyscale',
  2: 'colour',
  3: 'indexed colour',
  4: 'greyscale with alpha',
  6: 'colour with alpha',
};
/** For each pass of an interlaced image: its first column and row, and its steps across and down. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];
const ONE_PASS = [[0, 0, 1, 1]];
/** Deflate expands about 1,000 times at most, so this much overshoots by 16 MiB at most. */
const SLICE_BYTES = 16_384;

export interface Samples {
  readonly values: Uint16Array;
  readonly columns: number;
}

interface Chunk {
  readonly type: string;
  readonly data: Uint8Array;
  readonly whole: Uint8Array;
}

export function isPng(bytes: Uint8Array): boolean {
  return SIGNATURE.every((byte, i) => bytes[i] === byte);
}

/**
 * The decoder inflates without limit and takes missing pixels as zeros. So it is given only the chunks that hold the
 * image, once those are known to inflate to the right size.
 */
export function pngSamples(bytes: Uint8Array): Samples {
  if (!isPng(bytes)) {
    const isMangled = String.fromCharCode(...bytes.subarray(0, 8)).includes('PNG');
    const cause = isMangled ? 'its signature is damaged, as by a copy in text mode' : "for .r16 or .raw, use 'raw'";
    throw new MapError(`the heightmap is not a PNG; ${cause}`);
  }
  const image: Chunk[] = [];
  for (const chunk of chunksOf(bytes)) {
    if (image.length === 0) checkHeader(chunk);
    if (image.length === 0 || chunk.type === 'IDAT' || chunk.type === 'IEND') image.push(chunk);
  }
  try {
    checkInflatedSize(image);
    const { data, width } = decode(fileOf(image), { checkCrc: true });
    return { values: data as Uint16Array, columns: width };
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw new MapError(`the PNG is damaged: ${cause}`, { cause: error });
  }
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function* chunksOf(bytes: Uint8Array): Generator<Chunk> {
  const view = viewOf(bytes);
  for (let at = SIGNATURE.length, type = ''; type !== 'IEND';) {
    const end = at + FRAMING_BYTES + (at + FRAMING_BYTES <= bytes.length ? view.getUint32(at) : 0);
    if (end > bytes.length) throw new MapError(`the PNG is truncated: it ends early, after ${bytes.length} bytes`);
    type = String.fromCharCode(...bytes.subarray(at + TYPE_AT, at + DATA_AT));
    const whole = bytes.subarray(at, end);
    yield { type, whole, data: whole.subarray(DATA_AT, DATA_AT - FRAMING_BYTES) };
    at = end;
  }
}

function checkHeader({ type, data }: Chunk): void {
  if (type !== 'IHDR' || data.length !== Header.bytes) throw new MapError('the PNG is damaged: it has no header');
  const colours = COLOUR_TYPES[data[Header.colourType]] ?? 'of an unknown colour type';
  if (data[Header.depth] !== 16 || colours !== 'greyscale')
    throw new MapError(`the PNG is ${data[Header.depth]}-bit ${colours}; export it as 16-bit greyscale`);
  checkSamples('the PNG', viewOf(data).getUint32(Header.width), viewOf(data).getUint32(Header.height));
}

/** Each row of each pass is a filter byte, and two bytes a pixel. */
function inflatedBytesOf(header: Uint8Array): number {
  let bytes = 0;
  for (const [column, row, across, down] of header[Header.interlace] === 0 ? ONE_PASS : ADAM7) {
    const columns = Math.ceil((viewOf(header).getUint32(Header.width) - column) / across);
    const rows = Math.ceil((viewOf(header).getUint32(Header.height) - row) / down);
    if (columns > 0) bytes += rows * (1 + 2 * columns);
  }
  return bytes;
}

function checkInflatedSize([header, ...rest]: readonly Chunk[]): void {
  let leftBytes = inflatedBytesOf(header.data);
  const inflater = new Unzlib((piece) => (leftBytes -= piece.length));
  for (const { data } of rest) {
    for (let at = 0; at < data.length && leftBytes >= 0; at += SLICE_BYTES)
      inflater.push(data.subarray(at, at + SLICE_BYTES));
  }
  if (leftBytes >= 0) inflater.push(new Uint8Array(0), true);
  if (leftBytes !== 0) throw new MapError(`it holds ${leftBytes < 0 ? 'more' : 'fewer'} pixels than its header says`);
}

function fileOf(chunks: readonly Chunk[]): Uint8Array {
  const file = new Uint8Array(chunks.reduce((sum, { whole }) => sum + whole.length, SIGNATURE.length));
  file.set(SIGNATURE);
  let at = SIGNATURE.length;
  for (const { whole } of chunks) {
    file.set(whole, at);
    at += whole.length;
  }
  return file;
}
