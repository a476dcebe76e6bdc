import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createPhysics } from '../physics.ts';
import { ground, Model, SQUARE, v } from '../testing/scenes.ts';
import { readGltf } from './read-gltf.ts';

const text = (string) => new TextEncoder().encode(string);
const square = Model.of(SQUARE);
const edited = (edit) => square.gltf(edit);
const SQUARE_VERTICES = Float32Array.from(SQUARE.indices.flatMap((i) => SQUARE.corners.slice(3 * i, 3 * i + 3)));

describe('a glTF map', () => {
  it('has each mesh where its nodes put it, and nothing from another scene', async () => {
    const model = new Model();
    const { document, scene } = model;
    const mesh = model.mesh(SQUARE);
    const quarterTurnAboutZ = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
    const wall = document.createNode().setMesh(mesh).setTranslation([5, 0, 0]).setRotation(quarterTurnAboutZ);
    scene.addChild(document.createNode().setTranslation([0, 10, 0]).setScale([2, 2, 2]).addChild(wall));
    scene.addChild(document.createNode().setMesh(mesh).setScale([-3, 1, 1]));
    scene.addChild(
      document
        .createNode()
        .setMesh(model.mesh(ground(2, () => 4)))
        .setTranslation([0, 0, 20]),
    );
    document.createScene().addChild(document.createNode().setMesh(mesh).setTranslation([0, 0, -20]));
    const { raycast } = await createPhysics({ gltf: await model.glb() });

    expect(raycast(v(0, 11.9, 0), v(1, 0, 0), 50)).toBeCloseTo(10);
    expect(raycast(v(0, 12.1, 0), v(1, 0, 0), 50)).toBeUndefined();
    expect(raycast(v(2.9, 5, 0), v(0, -1, 0), 50)).toBeCloseTo(5);
    expect(raycast(v(2.9, -5, 0), v(0, 1, 0), 50)).toBeCloseTo(5);
    expect(raycast(v(0, 5, 20), v(0, -1, 0), 50)).toBeCloseTo(1);
    expect(raycast(v(0, 5, -20), v(0, -1, 0), 50)).toBeUndefined();
  });

  it.each([
    ['a .glb', () => square.glb()],
    ['an ArrayBuffer', async () => (await square.glb()).slice().buffer],
    ['a view at an odd offset', async () => Uint8Array.of(0, ...(await square.glb()), 0).subarray(1)],
    ['a .gltf in UTF-16', async () => Buffer.from(`\ufeff${Buffer.from(await square.gltf())}`, 'utf16le')],
    ['a .gltf with a byte order mark', async () => Uint8Array.of(0xef, 0xbb, 0xbf, ...(await square.gltf()))],
    ['no indices', () => Model.of({ corners: [...SQUARE_VERTICES] }).glb()],
    ['a triangle with no area', () => Model.of({ ...SQUARE, indices: [0, 0, 1, ...SQUARE.indices] }).glb()],
    ['textures in other files', () => edited((json) => (json.images = [{ uri: 'grass.png' }]))],
    ['animations in other files', () => edited((json) => json.buffers.push({ uri: 'run.bin', byteLength: 8 }))],
    ['compressed textures', () => edited((json) => (json.extensionsRequired = ['KHR_texture_basisu']))],
    [
      'a matrix',
      () =>
        Model.of(ground(1)).gltf((json) => (json.nodes[0].matrix = [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1])),
    ],
  ])('gives the same triangles with %s', async (_, file) => {
    expect((await readGltf(await file())).vertices).toEqual(SQUARE_VERTICES);
  });

  it.each([
    ['a strip', { corners: SQUARE.corners, mode: 5 }],
    ['a fan', { ...SQUARE, indices: [0, 1, 3, 2], mode: 6 }],
  ])('may be %s', async (_, mesh) => {
    const { raycast } = await createPhysics({ gltf: await Model.of(mesh).glb() });
    for (const [x, z] of [
      [0.9, 0],
      [-0.9, 0],
      [0, 0.9],
      [0, -0.9],
    ])
      expect(raycast(v(x, 1, z), v(0, -1, 0), 2)).toBe(1);
  });

  it('may have quantized or sparse positions', async () => {
    const model = Model.of(SQUARE);
    const positions = model.document.getRoot().listAccessors()[0];
    positions.setArray(Int16Array.from(SQUARE.corners, (n) => n * 32767)).setNormalized(true);
    const quantized = await model.gltf((json) => (json.extensionsRequired = ['KHR_mesh_quantization']));
    expect((await readGltf(quantized)).vertices).toEqual(SQUARE_VERTICES);
    const sparse = Model.of({ corners: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] });
    sparse.document.getRoot().listAccessors()[0].setSparse(true);
    expect([...(await readGltf(await sparse.glb())).vertices]).toEqual([0, 0, 0, 1, 0, 0, 0, 0, 1]);
  });
});

describe('a bad glTF map', () => {
  const manyCopies = (json) => {
    json.nodes = Array.from({ length: 501 }, () => ({ mesh: 0 }));
    json.scenes[0].nodes = [...json.nodes.keys()];
  };

  it.each([
    ['must be the bytes of a file, not "map.glb"', () => 'map.glb'],
    ['it is empty', () => new Uint8Array()],
    ['neither a .glb nor the JSON of a .gltf', () => text('<!doctype html><title>404</title>')],
    ['save the file as UTF-8', async () => Buffer.from(`${Buffer.from(await square.gltf())}`, 'utf16le').swap16()],
    ['Git LFS pointer', () => text('version https://git-lfs.github.com/spec/v1\n')],
    ['over the limit of 268435456', () => new Uint8Array(2 ** 28 + 1)],
    ['cut short: it has 100 of its', async () => (await square.glb()).subarray(0, 100)],
    ['.glb of version 1', async () => (await square.glb()).with(4, 1)],
    ['a chunk runs past its end', async () => (await square.glb()).with(15, 1)],
    ['its JSON is damaged', async () => (await square.glb()).with(20, 0)],
    ['not valid glTF at asset', () => text('{}')],
    ['it is glTF 1.0', () => edited((json) => (json.asset.version = '1.0'))],
    ...['KHR_draco_mesh_compression', 'EXT_meshopt_compression'].map((name) => [
      `compressed with ${name}`,
      () => edited((json) => (json.extensionsRequired = [name])),
    ]),
    ['needs the extension ACME_voxels', () => edited((json) => (json.extensionsRequired = ['ACME_voxels']))],
    ['EXT_mesh_gpu_instancing', () => edited((json) => (json.extensionsUsed = ['EXT_mesh_gpu_instancing']))],
    ['in another file, "map.bin"', () => edited((json) => (json.buffers[0].uri = 'map.bin'))],
    ['buffer 0 has no data', () => edited((json) => delete json.buffers[0].uri)],
    ['runs past the end of its buffer', () => edited((json) => (json.bufferViews[0].byteLength += 999))],
    ['accessor 0 runs past the end', () => edited((json) => json.accessors[0].count++)],
    [
      'is a VEC3, where a SCALAR',
      () =>
        edited(
          ({
            meshes: [
              {
                primitives: [p],
              },
            ],
          }) => (p.indices = p.attributes.POSITION),
        ),
    ],
    ['not valid glTF at nodes.0.scale', () => edited((json) => (json.nodes[0].scale = [1]))],
    ['refers to mesh 3, but has only 1', () => edited((json) => (json.nodes[0].mesh = 3))],
    ['node 0 is in its scene twice, or inside itself', () => edited((json) => (json.nodes[0].children = [0]))],
    ['it has no scene', () => edited((json) => delete json.scenes)],
    ['its scene has no triangles', () => Model.of({ ...SQUARE, mode: 1 }).glb()],
    ['"Floor" uses vertex 9, but its mesh has only 4', () => Model.of({ ...SQUARE, indices: [0, 1, 9] }).glb()],
    ['"Floor" has a vertex at NaN', () => Model.of({ ...SQUARE, corners: SQUARE.corners.with(0, NaN) }).glb()],
    ['"Floor" reaches -50000 m from the origin', () => edited((json) => (json.nodes[0].scale = [5e4, 1, 1]))],
    ['over 6000000 vertices and indices', () => edited((json) => (json.accessors[0].count = 2 ** 31))],
    ['1026048 triangles, over the limit of 1000000', () => Model.of(ground(32)).gltf(manyCopies)],
  ])('is refused: %s', async (problem, file) => {
    await expect(createPhysics({ gltf: await file() })).rejects.toThrow(problem);
  });

  it('with any byte changed loads or is refused by a check, and never trips the library or Rapier', async () => {
    const glb = await square.glb();
    const likely = fc.oneof(fc.nat(255), fc.integer({ min: 48, max: 57 }));
    await fc.assert(
      fc.asyncProperty(fc.nat(glb.length - 1), likely, async (at, byte) => {
        const error = await createPhysics({ gltf: glb.with(at, byte) }).then(
          () => undefined,
          (thrown) => thrown,
        );
        if (error) expect([error.name, error.cause?.name]).toEqual(['MapError', 'Error']);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
