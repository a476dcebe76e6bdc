import { checkKeys, shown } from '@fraynet/schema';
import type { Heightmap } from './ground.ts';
import { checkMetres, MapError, withMapErrors } from './map-checks.ts';
import { pngSamples } from './png-samples.ts';
import { rawSamples, type ByteOrder } from './raw-samples.ts';

const LARGEST_SAMPLE = 0xffff;

/** What is often found in place of a heightmap, by how it starts. */
const IMPOSTORS: readonly (readonly [RegExp, string])[] = [
  [/^$/, 'empty'],
  [/^.{0,3}version https:\/\/git-lfs/s, 'a Git LFS pointer; run `git lfs pull`'],
  [/^.{0,3}\s*<(!doctype|html|\?xml)/is, 'a web page; check the URL that it came from'],
];

interface HeightRange {
  /** The heights that the samples 0 and 65,535 stand for. */
  readonly lowM: number;
  readonly highM: number;
  /** The file's first row is at the greatest z, not the least. */
  readonly flipRows?: boolean;
}

interface PngOptions extends HeightRange {
  readonly format: 'png';
}

interface RawOptions extends HeightRange {
  /** For .r16 and .raw files. */
  readonly format: 'raw';
  /** Samples in a row. Default: as in a square. */
  readonly columns?: number;
  /** Default: little. */
  readonly byteOrder?: ByteOrder;
}

export type HeightmapOptions = PngOptions | RawOptions;

/** Reads a file of 16-bit heights for `defineMap`, or throws a `MapError` that says what is wrong with it. */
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

function checkChoice(what: string, value: unknown, choices: readonly unknown[]): void {
  if (!choices.includes(value))
    throw new MapError(`${what} must be ${choices.map(shown).join(' or ')}, not ${shown(value)}`);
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
