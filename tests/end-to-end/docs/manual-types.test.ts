// Type-checks every TypeScript block of the manual. One that starts with `// NAME.ts` is that file, beside its page's
// others. In any other, a comment such as `// in defineGame` says where the lines after it stand.
import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { scratchDir } from '@fraynet/test-support';
import { expect, test } from 'vitest';

const ROOT = packageRoot();
const BASE = `import { rules } from '../surroundings.ts';\n`;

/** package.test.ts follows these in a new game, and runs the result. */
const RUN_ELSEWHERE = ['tutorial.md', 'testing-a-game.md'];

const PLACES = {
  'in defineGame': (lines) => `${BASE}const game = defineGame({ ...rules,\n${lines}});\n`,
  'in defineServer': (lines) => `defineServer(game, { ...otherHandlers<typeof game>(),\n${lines}});\n`,
};

/** What a fragment may use without defining it. */
const SURROUNDINGS = `
import * as shared from 'fraynet';
import * as browser from 'fraynet/client';
import * as server from 'fraynet/server';

const { command, component, effect, q } = shared;
const body = component({ position: q.vec3({ step: 0.01 }), yaw: q.angle() });
const player = { body, health: component({ hp: q.uint({ max: 100 }) }), wallet: component({ gold: q.uint({ max: 999 }) }) };
const amount = q.uint({ max: 999 });
export const rules = {
  entities: { player, ball: { body, roll: component({ speed: amount }) } },
  input: { move: q.direction2(), fire: q.press() },
  commands: {
    buy: command({ price: amount }, { returns: q.bool() }),
    give: command({ to: q.entity(), gold: amount }, { returns: q.bool() }),
  },
  effects: { hit: effect({ damage: amount }) },
  step() {},
};
const whole = shared.defineGame(rules);
export { whole as game };
type Options<G extends shared.Game> = Parameters<typeof server.defineServer<G>>[1];

declare global {
  const { command, component, defineGame, defineMap, effect, q, readHeightmap, task, transfer }: typeof shared;
  const { connect }: typeof browser;
  const { convert, defineLobbyServer, defineServer, drop, rename }: typeof server;
  const game: typeof whole, world: server.World<typeof whole>, target: server.Entity<typeof whole, 'player'>;
  const client: browser.Client<typeof whole>, underCrosshair: browser.RemoteEntity<typeof whole> | undefined;
  const { entities, input }: typeof rules, handlers: Options<typeof whole>, hall: shared.LobbyDefinition;
  const wander: server.BotScenario, siege: server.BotScenario;
  const token: string, privateKey: string, data: Uint8Array, bytes: Uint8Array;
  const map: shared.CollisionMap, PERSON: shared.Character, body: { position: shared.Vec3 }, motion: { rise: number };
  const x: number, z: number, dt: number, jump: boolean;
  const database: { bonusOf(account: string): Promise<number>; player: server.SaveStore['load']; swapPlayer: server.SaveStore['save'] };
  function otherHandlers<G extends shared.Game>(): Options<G>;
  function readInput(): shared.Input<typeof whole>;
  function readFile(url: URL): Promise<Uint8Array>;
}
`;

/** By name, in the page's folder. */
function filesOf(page) {
  const blocks = [...readFileSync(join(ROOT, 'docs', page), 'utf8').matchAll(/^```ts\n(.*?)^```/gms)].map(
    ([, code]) => code,
  );
  return blocks.flatMap((code, index) => {
    const name = /^\/\/ ([\w.-]+\.ts)\n/.exec(code)?.[1];
    if (name) return [[name, code]];
    const sections = code.split(/^(?=\/\/ (?:in|on) )/m).map((lines) => {
      const place = Object.keys(PLACES).find((one) => lines.startsWith(`// ${one}`));
      return place ? PLACES[place](lines) : lines;
    });
    // The DOM has a global of this name.
    const imports = /\bevent\(/.test(code) && !code.includes('import') ? `import { event } from 'fraynet';\n` : '';
    return [[`block-${index + 1}.ts`, `${imports}${sections.join('')}export {};\n`]];
  });
}

test('every example in the manual passes the type checker', async () => {
  const cwd = scratchDir();
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  const pages = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md') && !RUN_ELSEWHERE.includes(name));
  for (const page of pages) {
    const game = page === 'load-testing.md' ? join(ROOT, 'examples/battle/src/game.ts') : '../surroundings.ts';
    mkdirSync(join(cwd, page));
    write(
      `${page}/game.ts`,
      `export { game } from ${JSON.stringify(page === 'client.md' ? '../game-api.md/game.ts' : game)};`,
    );
    for (const [name, code] of filesOf(page)) write(`${page}/${name}`, code);
  }
  const compilerOptions = { typeRoots: [join(ROOT, 'node_modules/@types')], lib: ['ES2023', 'DOM'] };
  write('tsconfig.json', JSON.stringify({ extends: join(ROOT, 'tsconfig.base.json'), compilerOptions }));
  write('package.json', '{ "type": "module" }');
  write('surroundings.ts', SURROUNDINGS);
  write(
    'game-api.md/named.ts',
    `import type { ServerDefinition } from 'fraynet/server';
    import type { game } from './game.ts';
    import server from './server.ts';
    export const named: ServerDefinition<typeof game> = server;`,
  );
  write('wrong.ts', 'client.aimAt("nobody");\nexport {};');
  const { stdout } = await promisify(execFile)(join(ROOT, 'node_modules/.bin/tsc'), [], { cwd }).catch(
    (error) => error,
  );
  expect(pages.flatMap(filesOf).length).toBeGreaterThan(25);
  expect(stdout.trim().split('\n')).toEqual([expect.stringMatching(/^wrong\.ts\(1,14\)/)]);
});
