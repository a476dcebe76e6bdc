import { fileURLToPath } from 'node:url';
import { listenPages } from '@fraynet/rpc';
import { recordingLog } from '@fraynet/test-support';
import { component, defineGame, defineMap, q } from 'fraynet';
import { expect, onTestFinished, test } from 'vitest';
import { bundlePage, servePage, sketchOf } from '../server/index.ts';
import { testPage } from '../testing/test-page.ts';

const game = defineGame({
  map: defineMap({
    ground: { heights: [0, 0, 0, 8], sizeM: 200 },
    boxes: [{ centre: { x: -20, y: 0, z: 10 }, sizeM: { x: 12, y: 1, z: 2 }, yaw: Math.PI / 2 }],
  }),
  regions: { columns: 2, rows: 1, sizeM: 100, borderM: 5 },
  entities: { player: { body: component({ position: q.vec3({ step: 0.1 }) }) } },
  input: {},
  step() {},
});

test('a sketch has the ground, the boxes and the borders, and survives JSON', () => {
  const sketch = sketchOf(game);
  expect(JSON.parse(JSON.stringify(sketch))).toEqual(sketch);
  expect([sketch.heightsM[0], sketch.heightsM.at(-1)]).toEqual([0, 8]);
  expect(sketch).toMatchObject({ bounds: { minX: -100, maxZ: 100 }, borders: { x: [0], z: [] } });
  expect(sketch.boxes).toEqual([{ centre: { x: -20, y: 0, z: 10 }, sizeM: { x: 12, y: 1, z: 2 }, yaw: Math.PI / 2 }]);
});

test('draws a sketch and markers where the camera puts them, and no ground beyond the map', async () => {
  const source = `
    import { Scene } from ${JSON.stringify(fileURLToPath(new URL('scene.ts', import.meta.url)))};
    const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), { id: 'scene' }));
    const scene = new Scene(canvas, ${JSON.stringify(sketchOf(game))});
    scene.camera.zoomTo(12);
    scene.begin();
    scene.mark([{ x: 10, z: 10, yaw: Math.PI / 2, kind: 'player', colour: '#ff0000' }]);
    window.zoomOut = () => {
      scene.camera.zoomTo(1);
      // Each frame paints one more tile.
      for (let frame = 0; frame < 40; frame++) scene.begin();
    };
    window.colourAt = (x, z) =>
      [...scene.context.getImageData(scene.camera.screenX(x), scene.camera.screenY(z), 1, 1).data].slice(0, 3);`;
  const listener = await listenPages(servePage({ script: () => bundlePage(source) }, recordingLog().log));
  onTestFinished(() => listener.close());
  const { page, errors } = await testPage(listener.url);
  const redAt = async (x: number, z: number) => (await page.evaluate<number[]>(`colourAt(${x}, ${z})`))[0];

  // The marker's nose points to +x, and the box is turned to lie along z.
  expect(await redAt(10.65, 10)).toBe(255);
  expect(await redAt(9.1, 10)).toBeLessThan(128);
  expect(await redAt(-20, 15)).toBe(0x87);
  expect(await redAt(-25, 10)).toBeLessThan(64);
  expect(await redAt(0, -0.5)).toBeGreaterThan(128);

  await page.evaluate('zoomOut()');
  const coloursAt = (reachM: number) =>
    page.evaluate<number[][]>(
      `[[1, 0.4], [-1, 0.4], [0.4, 1], [0.4, -1]].map(([x, z]) => colourAt(${reachM} * x, ${reachM} * z))`,
    );
  const outside = [10, 18, 28];
  expect(await coloursAt(97)).not.toContainEqual(outside);
  for (const reachM of [103, 270]) expect(await coloursAt(reachM)).toEqual(Array(4).fill(outside));
  expect(errors).toEqual([]);
});
