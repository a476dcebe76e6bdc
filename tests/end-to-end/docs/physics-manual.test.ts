import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { folderWith, Fraynet } from '@fraynet/test-support';
import { expect, test } from 'vitest';

const SERVER = `
import { defineServer } from 'fraynet/server';
import { game } from './game.ts';

let hasRested = false;
export default defineServer(game, {
  onStart: (world) => void world.spawn('ball', { body: { position: { y: 0.6 } } }),
  systems: [(world) => {
    const [{ body }] = world.all('ball');
    if (hasRested || body.position.y > 0.55 || body.velocity.y !== 0) return;
    hasRested = true;
    console.log('rests at', body.position.y.toFixed(2));
  }],
});
`;

test("the physics page's game runs from a folder with no packages, and its ball comes to rest", async () => {
  const [, game] = /```ts\n(.*?)```/s.exec(readFileSync(join(packageRoot(), 'docs/physics.md'), 'utf8'));
  const cwd = folderWith({ 'game.ts': game, 'server.ts': SERVER });
  const dev = new Fraynet('dev --port 0 --key-file good.key --game server.ts', { cwd });
  expect(await dev.says(/rests at (\S+)/)).toBe('0.50');
});
