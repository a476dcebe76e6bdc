// A .gltf is JSON. A .glb wraps it, in little-endian words:
//
//   'glTF' | version | length of the file | length | 'JSON' | text | length | 'BIN\0' | bytes of buffer 0

const GLB_MAGIC = 0x4654_6c67;
const JSON_CHUNK = 0x4e4f_534a;
const BINARY_CHUNK = 0x004e_4942;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

export interface Unpacked {
  readonly json: unknown;
  readonly binary: Uint8Array | undefined;
}

/** The library's own reader takes a file that is cut short, and refuses one whose textures lie beside it. */
export function unpack(file: Uint8Array): Unpacked {
  if (file.length === 0) throw new Error('it is empty');
  const words = new DataView(file.buffer, file.byteOffset, file.length);
  if (file.length < HEADER_BYTES || words.getUint32(0, true) !== GLB_MAGIC)
    return { json: parse(file, 'it is neither a .glb nor the JSON of a .gltf'), binary: undefined };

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

/** glTF is UTF-8, but a shell or an editor may have saved it as UTF-16. JSON starts with ASCII, so a zero shows that too. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || second === 0) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || first === 0 ? 'utf-16be' : 'utf-8';
}

function parse(bytes: Uint8Array, problem: string): unknown {
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  if (text.startsWith('version https://git-lfs')) throw new Error('it is a Git LFS pointer; run `git lfs pull`');
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`${problem} (${cause instanceof Error ? cause.message : String(cause)})`, { cause });
  }
}
