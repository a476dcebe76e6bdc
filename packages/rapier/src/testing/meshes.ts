import { Document, WebIO, type GLTF, type Mesh } from '@gltf-transform/core';

/** A square of 2 m around the origin, facing up. */
export const SQUARE = { corners: [-1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0, 1], indices: [0, 1, 2, 2, 1, 3] };

export interface MeshData {
  readonly corners: number[];
  readonly indices?: number[];
  readonly mode?: GLTF.MeshPrimitiveMode;
}

/** Square metres of ground around the origin. */
export function ground(sideM: number, heightAt: (x: number, z: number) => number = () => 0): MeshData {
  const mesh = { corners: [] as number[], indices: [] as number[] };
  for (let row = 0; row <= sideM; row++) {
    for (let column = 0; column <= sideM; column++) {
      const [x, z, at] = [row - sideM / 2, column - sideM / 2, row * (sideM + 1) + column];
      mesh.corners.push(x, heightAt(x, z), z);
      if (row < sideM && column < sideM)
        mesh.indices.push(at, at + 1, at + sideM + 1, at + sideM + 1, at + 1, at + sideM + 2);
    }
  }
  return mesh;
}

export class Model {
  readonly document = new Document();
  readonly scene = this.document.createScene();
  readonly #buffer = this.document.createBuffer();

  static of(data: MeshData): Model {
    const model = new Model();
    model.scene.addChild(model.document.createNode('Floor').setMesh(model.mesh(data)));
    return model;
  }

  mesh({ corners, indices, mode = 4 }: MeshData): Mesh {
    const accessor = () => this.document.createAccessor().setBuffer(this.#buffer);
    const primitive = this.document.createPrimitive().setMode(mode);
    primitive.setAttribute('POSITION', accessor().setType('VEC3').setArray(new Float32Array(corners)));
    if (indices) primitive.setIndices(accessor().setArray(new Uint32Array(indices)));
    return this.document.createMesh().addPrimitive(primitive);
  }

  glb(): Promise<Uint8Array> {
    return new WebIO().writeBinary(this.document);
  }

  /** A .gltf with its buffer embedded, after `edit` has changed its JSON. */
  async gltf(edit: (json: Required<GLTF.IGLTF>) => unknown = () => undefined): Promise<Uint8Array> {
    const { json, resources } = await new WebIO().writeJSON(this.document);
    for (const buffer of json.buffers!)
      buffer.uri = `data:application/octet-stream;base64,${Buffer.from(resources[buffer.uri!]).toString('base64')}`;
    edit(json as Required<GLTF.IGLTF>);
    return new TextEncoder().encode(JSON.stringify(json, undefined, 2));
  }
}
