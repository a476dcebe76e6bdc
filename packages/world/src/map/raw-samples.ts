import { columnsOf, MapError } from './map-checks.ts';
import { isPng, type Samples } from './png-samples.ts';

export type ByteOrder = 'little' | 'big';

/** Bare 16-bit samples, row by row. */
export function rawSamples(bytes: Uint8Array, givenColumns: number | undefined, byteOrder?: ByteOrder): Samples {
  if (isPng(bytes)) throw new MapError("the heightmap is a PNG, not raw samples; use the format 'png'");
  if (bytes.length % 2 !== 0) {
    const cause = Number.isInteger(Math.sqrt(bytes.length)) ? 'it seems to be 8-bit' : 'it is cut short or padded';
    throw new MapError(`the heightmap has the wrong length for 16-bit samples, ${bytes.length} bytes; ${cause}`);
  }
  const columns = columnsOf('the heightmap', bytes.length / 2, givenColumns);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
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
