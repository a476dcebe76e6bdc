import { Primitive, type Document, type mat4, type Node } from '@gltf-transform/core';
import { MAX_COORDINATE_M } from '../options.ts';

export const MAX_TRIANGLES = 1_000_000;

export interface Triangles {
  /** x, y and z of each vertex. */
  readonly vertices: Float32Array;
  /** Three vertices for each triangle. */
  readonly indices: Uint32Array;
}

/** Every triangle that has an area, where its node puts it. Points and lines are not solid. */
export function trianglesOf(document: Document): Triangles {
  const nodes = document.getRoot().listNodes();
  const primitivesOf = (node: Node): Primitive[] => node.getMesh()?.listPrimitives() ?? [];
  let total = 0;
  for (const node of nodes) for (const primitive of primitivesOf(node)) total += triangleCountOf(primitive);
  if (total > MAX_TRIANGLES)
    throw new Error(
      `it has ${total} triangles, over the limit of ${MAX_TRIANGLES}; export a simpler mesh for collision`,
    );

  // Rapier joins the corners that coincide.
  const vertices = new Float32Array(9 * total);
  let end = 0;
  for (const node of nodes) for (const primitive of primitivesOf(node)) end = append(node, primitive, vertices, end);
  if (end === 0) throw new Error('its scene has no triangles');
  return { vertices: vertices.slice(0, end), indices: new Uint32Array(end / 3).map((_, index) => index) };
}

function triangleCountOf(primitive: Primitive): number {
  const corners = (primitive.getIndices() ?? primitive.getAttribute('POSITION'))?.getCount() ?? 0;
  const mode = primitive.getMode();
  if (mode === Primitive.Mode.TRIANGLES) return Math.floor(corners / 3);
  return mode === Primitive.Mode.TRIANGLE_STRIP || mode === Primitive.Mode.TRIANGLE_FAN ? Math.max(0, corners - 2) : 0;
}

function cornersOf(mode: number, triangle: number): number[] {
  if (mode === Primitive.Mode.TRIANGLE_FAN) return [triangle + 1, triangle + 2, 0];
  if (mode === Primitive.Mode.TRIANGLES) return [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
  return [triangle, triangle + 1 + (triangle % 2), triangle + 2 - (triangle % 2)];
}

/** Writes a primitive's triangles from `start`, and returns where they end. */
function append(node: Node, primitive: Primitive, out: Float32Array, start: number): number {
  const positions = primitive.getAttribute('POSITION');
  if (!positions) return start;
  const indices = primitive.getIndices();
  const vertexCount = positions.getCount();
  const mode = primitive.getMode();
  const m = node.getWorldMatrix();
  const isMirrored = determinantOf(m) < 0;
  const point = [0, 0, 0];
  let end = start;
  for (let triangle = 0, count = triangleCountOf(primitive); triangle < count; triangle++) {
    const corners = cornersOf(mode, triangle);
    let at = end;
    for (const corner of isMirrored ? corners.reverse() : corners) {
      const vertex = indices ? indices.getScalar(corner) : corner;
      if (!(Number.isInteger(vertex) && vertex >= 0 && vertex < vertexCount))
        throw new Error(`node ${node.getName()} uses vertex ${vertex}, but its mesh has only ${vertexCount}`);
      const [x, y, z] = positions.getElement(vertex, point);
      for (let axis = 0; axis < 3; axis++)
        out[at++] = checked(node, m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis]);
    }
    if (hasArea(out, end)) end = at;
  }
  return end;
}

/** Adding 0 turns -0 into 0, so that corners which coincide have the same bits. */
function checked(node: Node, coordinate: number): number {
  if (Math.abs(coordinate) <= MAX_COORDINATE_M) return coordinate + 0;
  if (!Number.isFinite(coordinate)) throw new Error(`node ${node.getName()} has a vertex at ${coordinate}`);
  throw new Error(
    `node ${node.getName()} reaches ${Math.round(coordinate)} m from the origin, over the limit of ` +
      `${MAX_COORDINATE_M}; export it in metres, around the origin`,
  );
}

function determinantOf(m: mat4): number {
  return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5]);
}

function hasArea(v: Float32Array, at: number): boolean {
  const [ax, ay, az] = [v[at + 3] - v[at], v[at + 4] - v[at + 1], v[at + 5] - v[at + 2]];
  const [bx, by, bz] = [v[at + 6] - v[at], v[at + 7] - v[at + 1], v[at + 8] - v[at + 2]];
  return ay * bz !== az * by || az * bx !== ax * bz || ax * by !== ay * bx;
}
