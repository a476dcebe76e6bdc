import { Accessor, BufferUtils, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { shown } from '@fraynet/schema';
import { itemOf, type AccessorJson, type GeometryJson } from './geometry-json.ts';
import { MAX_TRIANGLES } from './triangles.ts';

/** Three vertices and three indices for each triangle. */
const MAX_ELEMENTS = 6 * MAX_TRIANGLES;
const MAX_DEPTH = 256;

/**
 * The file's main scene, with only the data that it uses. The library trusts each index and length that it is given,
 * so they are checked on the way.
 */
export function sceneDocumentOf(json: GeometryJson, binary: Uint8Array | undefined): JSONDocument {
  if (json.scenes.length === 0) throw new Error('it has no scene');
  const data = new UsedData(json, binary);
  const meshes = new UsedList(json.meshes, 'mesh', ({ primitives }) => ({
    primitives: primitives.flatMap(({ attributes: { POSITION }, indices, mode }) => {
      if (POSITION === undefined) return [];
      const attributes = { POSITION: data.useAccessor(POSITION, 'VEC3') };
      return { attributes, mode, indices: indices === undefined ? undefined : data.useAccessor(indices, 'SCALAR') };
    }),
  }));
  const nodes: GLTF.INode[] = [];
  const seen = new Set<number>();
  const useNode = (index: number, depth: number): number => {
    if (seen.has(index)) throw new Error(`node ${index} is in its scene twice, or inside itself`);
    if (depth > MAX_DEPTH) throw new Error(`its nodes are nested over ${MAX_DEPTH} deep`);
    seen.add(index);
    const node = itemOf(json.nodes, index, 'node');
    const children = node.children.map((child) => useNode(child, depth + 1));
    const mesh = node.mesh === undefined ? undefined : meshes.use(node.mesh);
    return nodes.push({ ...node, name: node.name ? shown(node.name) : String(index), children, mesh }) - 1;
  };
  const scenes = [{ nodes: itemOf(json.scenes, json.scene, 'scene').nodes.map((root) => useNode(root, 1)) }];
  const buffers = data.buffers.items;
  return {
    json: {
      asset: { version: '2.0' },
      scenes,
      nodes,
      meshes: meshes.items,
      accessors: data.accessors.items,
      bufferViews: data.views.items,
      buffers: buffers.map(({ byteLength }, index) => ({ uri: String(index), byteLength })),
    },
    resources: Object.fromEntries(buffers.entries()),
  };
}

/** The items of a list that are in use, each converted once and numbered anew. */
class UsedList<Item, Converted> {
  readonly items: Converted[] = [];
  readonly use: (index: number) => number;

  constructor(list: readonly Item[], what: string, convert: (item: Item, index: number) => Converted) {
    const numbers = new Map<number, number>();
    this.use = (index) => {
      const number = numbers.get(index) ?? this.items.push(convert(itemOf(list, index, what), index)) - 1;
      numbers.set(index, number);
      return number;
    };
  }
}

class UsedData {
  readonly buffers: UsedList<GeometryJson['buffers'][number], Uint8Array<ArrayBuffer>>;
  readonly views: UsedList<GeometryJson['bufferViews'][number], GLTF.IBufferView>;
  readonly accessors: UsedList<AccessorJson, GLTF.IAccessor>;
  #elements = 0;

  constructor(json: GeometryJson, binary: Uint8Array | undefined) {
    this.buffers = new UsedList(json.buffers, 'buffer', ({ uri }, index) => bytesOf(index, uri, binary));
    this.views = new UsedList(json.bufferViews, 'buffer view', (view, index) => {
      const buffer = this.buffers.use(view.buffer);
      if (view.byteOffset + view.byteLength > this.buffers.items[buffer].length)
        throw new Error(`buffer view ${index} runs past the end of its buffer`);
      return { ...view, buffer };
    });
    this.accessors = new UsedList(json.accessors, 'accessor', (accessor, index) => this.#convert(accessor, index));
  }

  useAccessor(index: number, type: AccessorJson['type']): number {
    const number = this.accessors.use(index);
    const found = this.accessors.items[number].type;
    if (found !== type) throw new Error(`accessor ${index} is a ${found}, where a ${type} is needed`);
    return number;
  }

  #convert(accessor: AccessorJson, index: number): GLTF.IAccessor {
    const { bufferView, byteOffset, count, sparse } = accessor;
    this.#elements += count;
    if (this.#elements > MAX_ELEMENTS)
      throw new Error(`it has over ${MAX_ELEMENTS} vertices and indices; export a simpler mesh for collision`);
    const elementBytes = Accessor.getElementSize(accessor.type) * Accessor.getComponentSize(accessor.componentType);
    const useView = (place: { bufferView: number; byteOffset: number }, length: number, eachBytes: number): number => {
      const number = this.views.use(place.bufferView);
      const { byteStride = eachBytes, byteLength } = this.views.items[number];
      if (place.byteOffset + (length - 1) * byteStride + eachBytes > byteLength)
        throw new Error(`accessor ${index} runs past the end of its buffer view`);
      return number;
    };
    return {
      ...accessor,
      bufferView: bufferView === undefined ? undefined : useView({ bufferView, byteOffset }, count, elementBytes),
      sparse: sparse && {
        count: sparse.count,
        indices: {
          ...sparse.indices,
          bufferView: useView(sparse.indices, sparse.count, Accessor.getComponentSize(sparse.indices.componentType)),
        },
        values: { ...sparse.values, bufferView: useView(sparse.values, sparse.count, elementBytes) },
      },
    };
  }
}

/** A copy, since the library reads past a view into whatever lies around it. */
function bytesOf(index: number, uri: string | undefined, binary: Uint8Array | undefined): Uint8Array<ArrayBuffer> {
  if (uri?.startsWith('data:')) return new Uint8Array(BufferUtils.createBufferFromDataURI(uri));
  if (uri !== undefined)
    throw new Error(`its geometry is in another file, ${shown(uri)}; export one .glb, or embed the buffers`);
  if (index > 0 || !binary) throw new Error(`buffer ${index} has no data`);
  return new Uint8Array(binary);
}
