// Reads a heightmap from a 16-bit PNG or from raw samples, and says plainly what is wrong with any other file.
import { checkChoice, checkKeys, shown } from '@fraynet/schema';
import type { Heightmap } from './ground.ts';
import { checkMetres, columnsOf, MapError, withMapErrors } from './map-checks.ts';
import { isPng, pngSamples, viewOf, type Samples } from './png-samples.ts';

const LARGEST_SAMPLE = 0xffff;

/** What is often found in place of a heightmap, by how it starts. */
const IMPOSTORS: readonly (readonly [RegExp, string])[] = [
  [/^$/, 'empty'],
  [/^.{0,3}version https:\/\/git-lfs/s, 'a Git LFS pointer; run `git lfs pull`'],
  [/^.{0,3}\s*<(!doctype|html|\?xml)/is, 'a web page; check the URL that it came from'],
];

type ByteOrder = 'little' | 'big';

interface HeightRange {
  /** The heights that the samples 0 and 65,535 stand for. */
  readonly lowM: number;
  readonly highM: number;
  /** The file's first row is at the greatest z, not the least. @defaultValue false */
  readonly flipRows?: boolean;
}

interface PngOptions extends HeightRange {
  readonly format: 'png';
}

interface RawOptions extends HeightRange {
  /** For .r16 and .raw files. */
  readonly format: 'raw';
  /** Samples in a row. @defaultValue the square root of the number of samples */
  readonly columns?: number;
  /** @defaultValue 'little' */
  readonly byteOrder?: ByteOrder;
}

export type HeightmapOptions = PngOptions | RawOptions;

/**
 * Reads a file of 16-bit heights for `defineMap`, or throws a `MapError` that says what is wrong with it.
 * @example const ground = { ...readHeightmap(bytes, { format: 'png', lowM: 0, highM: 120 }), sizeM: 1000 };
 */
export function readHeightmap(file: Uint8Array | ArrayBuffer, options: HeightmapOptions): Heightmap {
  return withMapErrors(() => {
    checkOptions(options);
    const bytes = bytesOf(file);
    const { values, columns } =
      options.format === 'png' ? pngSamples(bytes) : rawSamples(bytes, options.columns, options.byteOrder);
    const { lowM, highM, flipRows } = options;
    const heights = new Float32Array(values.length);
    for (let row = 0; row < values.length; row += columns) {
      const from = flipRows ? values.length - columns - row : row;
      for (let i = 0; i < columns; i++) heights[row + i] = lowM + (values[from + i] * (highM - lowM)) / LARGEST_SAMPLE;
    }
    return { heights, columns };
  });
}

function checkOptions(options: HeightmapOptions): void {
  const keys = ['format', 'lowM', 'highM', 'flipRows'];
  checkKeys("readHeightmap's options", options, [...keys, 'columns', 'byteOrder']);
  checkChoice('format', options.format, ['png', 'raw']);
  if (options.format === 'png') checkKeys('a PNG', options, keys);
  else checkChoice('byteOrder', options.byteOrder ?? 'little', ['little', 'big']);
  checkMetres('highM', options.highM, checkMetres('lowM', options.lowM));
  checkChoice('flipRows', options.flipRows ?? false, [true, false]);
}

function bytesOf(file: unknown): Uint8Array {
  if (!(file instanceof Uint8Array || file instanceof ArrayBuffer))
    throw new MapError(`readHeightmap takes a file's bytes, as a Uint8Array or an ArrayBuffer, not ${shown(file)}`);
  const bytes = file instanceof Uint8Array ? file : new Uint8Array(file);
  const start = String.fromCharCode(...bytes.subarray(0, 64));
  const impostor = IMPOSTORS.find(([pattern]) => pattern.test(start));
  if (impostor) throw new MapError(`the heightmap is ${impostor[1]}`);
  return bytes;
}

/** Bare 16-bit samples, row by row. */
function rawSamples(bytes: Uint8Array, givenColumns: number | undefined, byteOrder?: ByteOrder): Samples {
  if (isPng(bytes)) throw new MapError("the heightmap is a PNG, not raw samples; use the format 'png'");
  if (bytes.length % 2 !== 0) {
    const cause = Number.isInteger(Math.sqrt(bytes.length)) ? 'it seems to be 8-bit' : 'it is cut short or padded';
    throw new MapError(`the heightmap has the wrong length for 16-bit samples, ${bytes.length} bytes; ${cause}`);
  }
  const columns = columnsOf('the heightmap', bytes.length / 2, givenColumns);
  const view = viewOf(bytes);
  const values = new Uint16Array(bytes.length / 2);
  for (let i = 0; i < values.length; i++) values[i] = view.getUint16(2 * i, byteOrder !== 'big');
  if (byteOrder === undefined && seemsSwapped(values)) {
    const remedy = "set byteOrder to 'big', or to 'little' if it is meant to be so rough";
    throw new MapError(`the heightmap is noise when read as little-endian, and smooth as big-endian; ${remedy}`);
  }
  return { values, columns };
}

/** Nothing in the file gives its byte order, but in the wrong one a landscape is far rougher. */
function seemsSwapped(values: Uint16Array): boolean {
  const swapped = (value: number): number => ((value & 0xff) << 8) | (value >> 8);
  let roughness = 0;
  let swappedRoughness = 0;
  for (let i = 1; i < values.length; i++) {
    roughness += Math.abs(values[i] - values[i - 1]);
    swappedRoughness += Math.abs(swapped(values[i]) - swapped(values[i - 1]));
  }
  return roughness > 8 * swappedRoughness && roughness > 4096 * values.length;
}
