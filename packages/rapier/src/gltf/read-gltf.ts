import { shown } from '@fraynet/schema';
import { MapError } from '@fraynet/world/map';
import { WebIO } from '@gltf-transform/core';
import { unpack } from './container.ts';
import { geometryOf } from './geometry-json.ts';
import { sceneDocumentOf } from './scene-document.ts';
import { trianglesOf, type Triangles } from './triangles.ts';

const MAX_FILE_BYTES = 256 * 2 ** 20;

/** The triangles of a file's scene. It fetches nothing, and whatever is wrong with the file, the error says so. */
export async function readGltf(file: Uint8Array | ArrayBuffer): Promise<Triangles> {
  if (!(file instanceof Uint8Array || file instanceof ArrayBuffer))
    throw new MapError(`gltf must be the bytes of a file, not ${shown(file)}`);
  try {
    if (file.byteLength > MAX_FILE_BYTES)
      throw new Error(
        `it has ${file.byteLength} bytes, over the limit of ${MAX_FILE_BYTES}; export it without textures`,
      );
    const { json, binary } = unpack(file instanceof Uint8Array ? file : new Uint8Array(file));
    return trianglesOf(await new WebIO().readJSON(sceneDocumentOf(geometryOf(json), binary)));
  } catch (cause) {
    const problem = cause instanceof Error ? cause.message : String(cause);
    throw new MapError(`the glTF map cannot be used: ${problem}`, { cause });
  }
}
