import { z } from 'zod';

const MAX_NODES = 100_000;
/** These change only how a file looks, or how its numbers are typed. */
const HARMLESS_EXTENSION = /^[A-Z]+_(materials?|texture|lights|animation|xmp)_|^KHR_mesh_quantization$/;
const COMPRESSING_EXTENSION = /_(draco_mesh|meshopt)_compression$/;
const INSTANCING_EXTENSION = 'EXT_mesh_gpu_instancing';

const whole = z.int().nonnegative();
const numbers = (length: number): z.ZodOptional<z.ZodArray<z.ZodNumber>> =>
  z.array(z.number()).length(length).optional();
const componentType = z.literal([5120, 5121, 5122, 5123, 5125, 5126]);
const inView = { bufferView: whole, byteOffset: whole.default(0) };

const Header = z.object({
  asset: z.object({ version: z.string() }),
  extensionsUsed: z.array(z.string()).default([]),
  extensionsRequired: z.array(z.string()).default([]),
});

const Accessor = z.object({
  ...inView,
  bufferView: whole.optional(),
  componentType,
  normalized: z.boolean().optional(),
  count: whole,
  type: z.enum(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
  sparse: z
    .object({ count: whole, indices: z.object({ ...inView, componentType }), values: z.object(inView) })
    .optional(),
});

const Node = z.object({
  name: z.string().optional(),
  children: z.array(whole).default([]),
  mesh: whole.optional(),
  matrix: numbers(16),
  translation: numbers(3),
  rotation: numbers(4),
  scale: numbers(3),
});

const Primitive = z.object({
  attributes: z.object({ POSITION: whole.optional() }),
  indices: whole.optional(),
  mode: z.literal([0, 1, 2, 3, 4, 5, 6]).optional(),
});

/** Parsing leaves out what is not named here, such as materials, images and animations. */
const Geometry = z.object({
  scene: whole.default(0),
  scenes: z.array(z.object({ nodes: z.array(whole).default([]) })).default([]),
  nodes: z.array(Node).max(MAX_NODES).default([]),
  meshes: z.array(z.object({ primitives: z.array(Primitive) })).default([]),
  accessors: z.array(Accessor).default([]),
  bufferViews: z
    .array(
      z.object({ buffer: whole, byteOffset: whole.default(0), byteLength: whole, byteStride: whole.min(4).optional() }),
    )
    .default([]),
  buffers: z.array(z.object({ uri: z.string().optional(), byteLength: whole })).default([]),
});

export type GeometryJson = z.infer<typeof Geometry>;
export type AccessorJson = z.infer<typeof Accessor>;

/** The part of a file's JSON that says where its triangles are. */
export function geometryOf(json: unknown): GeometryJson {
  const { asset, extensionsUsed, extensionsRequired } = parse(Header, json);
  if (!/^2\.\d+$/.test(asset.version)) throw new Error(`it is glTF ${asset.version}; export it as glTF 2.0`);
  for (const name of extensionsRequired) {
    if (COMPRESSING_EXTENSION.test(name)) throw new Error(`it is compressed with ${name}; export it uncompressed`);
    if (!HARMLESS_EXTENSION.test(name)) throw new Error(`it needs the extension ${name}; export it without`);
  }
  // Even where it is optional, a reader without it would see one copy of many.
  if (extensionsUsed.includes(INSTANCING_EXTENSION))
    throw new Error(`it places meshes with ${INSTANCING_EXTENSION}; export them as nodes`);
  return parse(Geometry, json);
}

/** An item of one of the file's lists. */
export function itemOf<Item>(list: readonly Item[], index: number, what: string): Item {
  if (index < list.length) return list[index];
  throw new Error(`it refers to ${what} ${index}, but has only ${list.length}`);
}

function parse<Value>(schema: z.ZodType<Value>, json: unknown): Value {
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new Error(`it is not valid glTF at ${path.join('.') || 'its top level'}: ${message}`);
}
