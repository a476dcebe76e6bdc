import {
  checkKeys,
  checkNumber,
  checkRecord,
  DefinitionError,
  isRecord,
  shown,
  type Quaternion,
  type Vec3,
} from '@fraynet/schema';
import { UNTURNED, ZERO } from './body-state.ts';

/** A box has its whole size; a capsule stands along y, and its height includes its ends. */
export type Shape =
  | { readonly box: Readonly<Vec3> }
  | { readonly sphere: { readonly radiusM: number } }
  | { readonly capsule: { readonly radiusM: number; readonly heightM: number } };

/** It lies at the origin, unturned, unless it says otherwise. @example { box: { x: 50, y: 1, z: 50 } } */
export type StaticShape = Shape & { readonly centre?: Readonly<Vec3>; readonly rotation?: Readonly<Quaternion> };

/** @example { sphere: { radiusM: 0.5 }, massKg: 2, bounce: 0.6 } */
export type BodyOptions = Shape & {
  /** @defaultValue 1 */
  readonly massKg?: number;
  /** Its friction against the map. Between two bodies it is the mean of theirs. @defaultValue 0.5 */
  readonly friction?: number;
  /** The share of its speed that it keeps in a bounce off the map. Two bodies use their mean. @defaultValue 0 */
  readonly bounce?: number;
  /** How quickly it loses speed and spin: 0.1 is about a tenth a second. @defaultValue 0 */
  readonly drag?: number;
};

export interface PhysicsOptions<Kind extends string = string> {
  /** The bytes of a .glb, or of a .gltf with its buffers embedded. Each of its triangles is solid. @defaultValue none */
  readonly gltf?: Uint8Array | ArrayBuffer;
  /** Solids that never move. @defaultValue [] */
  readonly shapes?: readonly StaticShape[];
  /** The rigid body of each kind of entity that has one. @defaultValue `{}` */
  readonly bodies?: Readonly<Record<Kind, BodyOptions>>;
  /** Metres a second squared. @defaultValue `{ x: 0, y: -9.81, z: 0 }` */
  readonly gravity?: Readonly<Vec3>;
}

export type Placed = Required<StaticShape>;
export type BodyKind = Required<BodyOptions> & { readonly name: string };

/** The options but for the glTF, checked, with their defaults, and in an order that a hash can rely on. */
export interface Settings {
  readonly shapes: readonly Placed[];
  readonly bodies: readonly BodyKind[];
  readonly gravity: Readonly<Vec3>;
}

/** Rapier counts in 32-bit floats, which at this distance from the origin are 1 mm apart. */
export const MAX_COORDINATE_M = 10_000;
const MAX_SHAPES = 65_536;
const MIN_SIZE_M = 0.01;
const SHAPE_NAMES = ['box', 'sphere', 'capsule'];
const EARTH_GRAVITY = { x: 0, y: -9.81, z: 0 };

export function resolveOptions(options: PhysicsOptions): Settings {
  checkKeys('createPhysics', options, ['gltf', 'shapes', 'bodies', 'gravity']);
  const { shapes = [], bodies = {}, gravity = EARTH_GRAVITY } = options;
  if (!Array.isArray(shapes)) throw new DefinitionError(`shapes must be an array, not ${shown(shapes)}`);
  if (shapes.length > MAX_SHAPES)
    throw new DefinitionError(`the map has ${shapes.length} shapes, over the limit of ${MAX_SHAPES}; use a mesh`);
  checkRecord('bodies', bodies);
  return {
    shapes: shapes.map((shape: StaticShape, index) => placed(`shapes[${index}]`, shape)),
    bodies: Object.keys(bodies)
      .sort()
      .map((name) => bodyKind(name, bodies[name])),
    gravity: vector('gravity', gravity, -1000, 1000),
  };
}

function placed(what: string, options: StaticShape): Placed {
  checkKeys(what, options, [...SHAPE_NAMES, 'centre', 'rotation']);
  return {
    ...shapeIn(what, options),
    centre: vector(`${what}.centre`, options.centre ?? ZERO, -MAX_COORDINATE_M, MAX_COORDINATE_M),
    rotation: rotation(`${what}.rotation`, options.rotation ?? UNTURNED),
  };
}

function bodyKind(name: string, options: BodyOptions): BodyKind {
  const what = `bodies.${name}`;
  checkKeys(what, options, [...SHAPE_NAMES, 'massKg', 'friction', 'bounce', 'drag']);
  return {
    name,
    ...shapeIn(what, options),
    massKg: checkNumber(`${what}.massKg`, options.massKg ?? 1, 0.001, 1e6),
    friction: checkNumber(`${what}.friction`, options.friction ?? 0.5, 0, 10),
    bounce: checkNumber(`${what}.bounce`, options.bounce ?? 0, 0, 1),
    drag: checkNumber(`${what}.drag`, options.drag ?? 0, 0, 100),
  };
}

function shapeIn(what: string, shape: Shape): Shape {
  if (SHAPE_NAMES.filter((name) => name in shape).length !== 1)
    throw new DefinitionError(`${what} must have exactly one of ${SHAPE_NAMES.join(', ')}`);
  if ('box' in shape) return { box: vector(`${what}.box`, shape.box, MIN_SIZE_M, 2 * MAX_COORDINATE_M) };
  if ('sphere' in shape) {
    checkKeys(`${what}.sphere`, shape.sphere, ['radiusM']);
    return { sphere: { radiusM: size(`${what}.sphere.radiusM`, shape.sphere.radiusM, MIN_SIZE_M) } };
  }
  checkKeys(`${what}.capsule`, shape.capsule, ['radiusM', 'heightM']);
  const radiusM = size(`${what}.capsule.radiusM`, shape.capsule.radiusM, MIN_SIZE_M);
  return { capsule: { radiusM, heightM: size(`${what}.capsule.heightM`, shape.capsule.heightM, 2 * radiusM) } };
}

function size(what: string, value: unknown, minM: number): number {
  return checkNumber(what, value, minM, MAX_COORDINATE_M);
}

function vector(what: string, value: unknown, min: number, max: number): Vec3 {
  if (!isRecord(value)) throw new DefinitionError(`${what} must be an object with x, y and z, not ${shown(value)}`);
  const [x, y, z] = ['x', 'y', 'z'].map((axis) => checkNumber(`${what}.${axis}`, value[axis], min, max));
  return { x, y, z };
}

function rotation(what: string, value: Readonly<Quaternion>): Quaternion {
  const { x, y, z } = vector(what, value, -1, 1);
  const w = checkNumber(`${what}.w`, value.w, -1, 1);
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  if (length === 0) throw new DefinitionError(`${what} must be a quaternion with a length above zero`);
  return { x: x / length, y: y / length, z: z / length, w: w / length };
}
