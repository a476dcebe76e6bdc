import type { Vec3 } from '@fraynet/schema';
import { Document, WebIO, type GLTF, type Mesh } from '@gltf-transform/core';
import type { BodyState, PhysicalEntity } from '../body-state.ts';
import type { Physics } from '../physics.ts';

export const v = (x = 0, y = 0, z = 0): Vec3 => ({ x, y, z });

export const FLOOR = { box: v(200, 2, 200), centre: v(0, -1, 0) };
export const BODIES = {
  ball: { sphere: { radiusM: 0.5 }, bounce: 0.6, drag: 0.1 },
  crate: { box: v(1, 1, 1), massKg: 5 },
  puck: { box: v(1, 1, 1), friction: 0 },
  pin: { capsule: { radiusM: 0.3, heightM: 1.5 } },
};
export type Kind = keyof typeof BODIES;

export function entity(kind: Kind, position: Vec3, velocity = v(), spin = v()): PhysicalEntity<Kind> {
  return { kind, body: { position, rotation: { x: 0, y: 0, z: 0, w: 1 }, velocity, spin } };
}

const STEPS_PER_UNIT = { position: 1e4, rotation: 5e4, velocity: 1e3, spin: 1e3 };

/** Steps, and after each step rounds as components would. Returns each touch as its tick and its two kinds. */
export function run(physics: Physics<Kind>, entities: PhysicalEntity<Kind>[], seconds: number, hz = 120): string[] {
  const touches: string[] = [];
  for (let tick = 0; tick < seconds * hz; tick++) {
    for (const [a, b] of physics.step(entities, 1 / hz)) touches.push(`${tick} ${a.kind} ${b.kind}`);
    for (const { body } of entities) {
      for (const [name, steps] of Object.entries(STEPS_PER_UNIT)) {
        const parts = Object.entries(body[name as keyof BodyState]);
        const rounded = parts.map(([part, value]) => [part, Math.round(value * steps) / steps + 0]);
        Object.assign(body, { [name]: Object.fromEntries(rounded) });
      }
    }
  }
  return touches;
}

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
