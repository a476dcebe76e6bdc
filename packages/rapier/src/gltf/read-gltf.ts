// A .gltf is JSON. A .glb wraps it, in little-endian words:
//
//   'glTF' | version | length of the file | length | 'JSON' | text | length | 'BIN\0' | bytes of buffer 0
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { shown } from '@fraynet/schema';
import { MapError } from '@fraynet/world/map';
import { WebIO } from '@gltf-transform/core';
import { geometryOf } from './geometry-json.ts';
import { sceneDocumentOf } from './scene-document.ts';
import { trianglesOf, type Triangles } from './triangles.ts';

const MAX_FILE_BYTES = 256 * 2 ** 20;
const GLB_MAGIC = 0x4654_6c67;
const JSON_CHUNK = 0x4e4f_534a;
const BINARY_CHUNK = 0x004e_4942;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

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

/** The library's own reader takes a file that is cut short, and refuses one whose textures lie beside it. */
function unpack(file: Uint8Array): { json: unknown; binary?: Uint8Array } {
  if (file.length === 0) throw new Error('it is empty');
  const words = new DataView(file.buffer, file.byteOffset, file.length);
  if (file.length < HEADER_BYTES || words.getUint32(0, true) !== GLB_MAGIC)
    return { json: parse(file, 'it is neither a .glb nor the JSON of a .gltf') };

  const [version, length] = [words.getUint32(4, true), words.getUint32(8, true)];
  if (version !== 2) throw new Error(`it is a .glb of version ${version}; export it as glTF 2.0`);
  if (length > file.length) throw new Error(`it is cut short: it has ${file.length} of its ${length} bytes`);
  const chunks = new Map<number, Uint8Array>();
  for (let at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length;) {
    const start = at + CHUNK_HEADER_BYTES;
    const type = words.getUint32(at + 4, true);
    at = start + words.getUint32(at, true);
    if (at > length) throw new Error('it is damaged: a chunk runs past its end');
    if (type === JSON_CHUNK || type === BINARY_CHUNK) chunks.set(type, file.subarray(start, at));
  }
  const text = chunks.get(JSON_CHUNK);
  if (!text) throw new Error('it is damaged: it has no JSON chunk');
  return { json: parse(text, 'its JSON is damaged'), binary: chunks.get(BINARY_CHUNK) };
}

function parse(bytes: Uint8Array, problem: string): unknown {
  // glTF is UTF-8, but a shell or an editor may have saved it as UTF-16 with a byte-order mark.
  const text = legacyHookDecode(bytes);
  if (text.startsWith('version https://git-lfs')) throw new Error('it is a Git LFS pointer; run `git lfs pull`');
  try {
    return JSON.parse(text);
  } catch (cause) {
    const advice = /[\0\ufffd]/.test(text) ? 'if it is a .gltf, save the file as UTF-8' : (cause as Error).message;
    throw new Error(`${problem} (${advice})`, { cause });
  }
}
