// The browser view and the browser's client, in a real Chromium against the built command.
import { once } from 'node:events';
import { connect as connectTcp, createServer, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import { listenPages } from '@fraynet/rpc';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { eventually, folderWith, Fraynet, recordingLog, run } from '@fraynet/test-support';
import { bundlePage, servePage } from '@fraynet/viewer';
import { testPage, type TestPage } from '@fraynet/viewer/testing';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';

type Page = TestPage['page'];

const VIEW_URL = /To play in a browser, open:\n +(\S+)\n/;
const MARKUP = '<img/src=x/onerror=alert(1)>';

/** Its players walk by the stick, and count their presses and commands. */
const WALKERS = {
  'game.ts': `
    import { command, component, defineGame, q } from 'fraynet';
    const body = component({ position: q.vec3({ step: 0.01 }), jumps: q.uint({ max: 9999 }), calls: q.uint({ max: 9999 }) });
    export const game = defineGame({
      entities: { player: { body } },
      input: { jump: q.press(), walk: q.direction2() },
      commands: { call: command({}, { returns: q.uint({ max: 9999 }), perSecond: 100 }) },
      step({ body }, { walk, jump }, dt) {
        body.position.x += 5 * walk.x * dt;
        if (jump) body.jumps++;
      },
    });`,
  'server.ts': `
    import { defineServer } from 'fraynet/server';
    import { game } from './game.ts';
    export default defineServer(game, { commands: { call: (_world, { entity }) => ++entity.body.calls } }); // SECRET
    export const secret = 'SECRET';`,
};
const VIEW = { 'view.ts': "export { game } from './game.ts';" };

async function joinAs(name: string, url: string): Promise<TestPage> {
  const opened = await testPage(url);
  await opened.page.fill('[name=name]', name);
  await opened.page.keyboard.press('Enter');
  await opened.page.waitForSelector('[data-reading=Server]');
  return opened;
}

/** The numbers that the page shows beside a label. */
async function reading(page: Page, label: string): Promise<number[]> {
  const text = await page.evaluate<string>(`document.querySelector('[data-reading^="${label}"] b').textContent`);
  return text.match(/-?[\d.]+/g)!.map(Number);
}

function askForToken(url: string, name: string): Promise<Response> {
  return fetch(`${url}guest?${new URLSearchParams({ name })}`, {
    method: 'POST',
    headers: { origin: url.slice(0, -1) },
  });
}

async function metricsOf(url: string): Promise<string> {
  return (await fetch(`${url}/metrics`)).text();
}

/** A TCP proxy whose present connections can stall, or fall silent for good as after a change of network. */
async function proxyTo(gateway: string) {
  const sockets: Socket[] = [];
  const server = createServer((near) => {
    const far = connectTcp(Number(gateway.split(':')[1]), '127.0.0.1');
    for (const socket of [near, far]) sockets.push(socket.on('error', () => undefined));
    near.pipe(far).pipe(near);
  });
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}/behind/a/proxy`,
    holdBack: () => sockets.forEach((socket, i) => i % 2 === 1 && socket.pause()),
    release: () => sockets.forEach((socket) => socket.resume()),
    goDead: () => sockets.forEach((socket) => socket.unpipe()),
  };
}

test('a guest joins the battle, moves, sees a bot move, and is kicked; all text stays text', async () => {
  const dev = new Fraynet('dev --port 0 --http-port 0 --grpc-port 0 --bots 20');
  const url = await dev.says(VIEW_URL);
  expect(url).toBe(`${await dev.says(/^dev .* (http:\S+)$/m)}/`);
  const { page, errors } = await joinAs(MARKUP, url);
  expect(await page.textContent('#name')).toBe(MARKUP);

  const [, startZ] = await reading(page, 'Server');
  await page.keyboard.down('KeyW');
  // A player starts at least 0.6 m from any cover.
  await eventually(async () => expect((await reading(page, 'Server'))[1]).toBeGreaterThan(startZ + 0.35));
  await page.keyboard.up('KeyW');
  await page.mouse.move(400, 500);
  await page.waitForFunction(() => Math.abs(client.self.body.yaw) > 3);

  await page.waitForFunction(() => {
    const firstX = (window.firstX ??= new Map());
    return [...client.entities.values()].some(({ id, kind, body: { position } }) => {
      if (!firstX.has(id)) firstX.set(id, position.x);
      return kind === 'player' && Math.abs(position.x - firstX.get(id)) > 1;
    });
  });
  await page.waitForFunction(() => {
    const { width, height } = scene;
    const pixels = new Uint32Array(scene.getContext('2d').getImageData(0, 0, width, height).data.buffer);
    const [nearTier, midTier] = [0xff57c8ff, 0xffe8d64f];
    return pixels.filter((pixel) => pixel === nearTier || pixel === midTier).length > 30;
  });
  expect(await page.locator('[data-level]').count()).toBe(4);

  await page.fill('[name=latencyMs]', '300');
  await page.waitForSelector('[data-reading=Latency][data-level=red]');
  await page.fill('[name=latencyMs]', '0');

  await run(`ctl kick guest:${MARKUP} ${MARKUP} ${await dev.says(/ctl status (--server \S+)/)}`);
  await page.waitForSelector('form');
  expect(await page.textContent('#message')).toBe(`The session has ended: kicked (${MARKUP})`);
  expect(await page.locator('img').count()).toBe(0);
  expect(errors).toEqual([]);
});

test("a studio's game is played on a cluster, through loss and a gateway's drain", async () => {
  const cwd = folderWith({ ...WALKERS, ...VIEW });
  const cluster = new Fraynet('cluster --port 0 --http-port 0 --gateways 2 --game server.ts', { cwd });
  const url = await cluster.says(VIEW_URL);
  expect(await (await fetch(`${url}page.js`)).text()).not.toContain('SECRET');
  const services = cluster.stdout.match(/(?<=pid .*)http:\S+/g)!;
  expect(services).toHaveLength(5);
  for (const service of services) {
    expect((await askForToken(`${service}/`, 'ann')).status).toBe(405);
    expect((await fetch(service)).status).toBe(404);
  }
  for (const name of ['', ' ', 'a\nb', 'é'.repeat(30)]) expect((await askForToken(url, name)).status).toBe(400);

  const { page, errors } = await joinAs('ann', url);
  await page.keyboard.down('KeyA');
  await page.mouse.click(400, 200);
  await eventually(async () => expect((await reading(page, 'Server'))[0]).toBeLessThan(-1));
  await page.waitForFunction(() => client.self.body.jumps > 0);

  await page.fill('[name=lossPercent]', '20');
  await page.fill('[name=jitterMs]', '30');
  await page.waitForFunction(() => client.health.lossPercent > 5 && client.health.stability !== 'fine');
  const inUse = (await metricsOf(services[0])).includes('websockets_opened') ? 1 : 2;
  const replies = page.evaluate(() => Promise.all(Array.from({ length: 20 }, () => client.commands.call())));
  process.kill(Number(await cluster.says(new RegExp(`^gateway-${inUse} +pid (\\d+)`, 'm'))), 'SIGTERM');
  expect(await replies).toEqual(Array.from({ length: 20 }, (_, i) => i + 1));
  await page.waitForFunction(() => client.stats.resumes > 0);
  expect(await page.evaluate(() => client.commands.call())).toBe(21);
  // A spare token may be tried at the gateway that has gone.
  expect(errors.filter((error) => !error.includes('ERR_CONNECTION_REFUSED'))).toEqual([]);
});

test('fraynet/client bundles for a browser, and outlasts a backed-up socket, a dead one, and stopped timers', async () => {
  const cwd = folderWith(WALKERS);
  const dev = new Fraynet('dev --port 0 --http-port 0 --key-file good.key --game server.ts', { cwd });
  await dev.says(/^To play in a browser, add .*view\.ts with: export \{ game \}/m);
  const gateway = await dev.says(/--gateway (\S+)/);
  const { stdout: token } = await run(`token --key-file good.key --gateway ${gateway}`, { cwd });
  const proxy = await proxyTo(gateway);

  // As a studio's bundler would: by the package's exports, and with nothing to stand in for Node.
  const contents = `${WALKERS['game.ts']}; import * as fraynet from 'fraynet/client'; Object.assign(window, fraynet, { game });`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: packageRoot() },
    tsconfigRaw: {},
    bundle: true,
    write: false,
  });
  const blank = servePage({ script: async () => outputFiles[0].text, connectsTo: () => ['ws:'] }, recordingLog().log);
  const site = await listenPages(blank);
  onTestFinished(() => site.close());
  const { page, errors } = await testPage(site.url);
  const failure = (token: string) =>
    page.evaluate((token) => connect(game, { token, gatewayUrl: () => 'ftp://x' }).catch(String), token);
  expect(await failure(token)).toMatch(/^ConnectError: .*no-response .*check the option gatewayUrl/);
  expect(await failure('?')).toMatch(/^ConnectError: .*token-invalid/);

  const asked = await page.evaluate(
    async ([token, url]) => {
      const [addresses, setReally] = [[], setInterval];
      window.setInterval = (act, ms) => setReally(() => window.isThrottled || act(), ms);
      window.client = await connect(game, { token, gatewayUrl: (address) => addresses.push(address) && url });
      return addresses;
    },
    [token, proxy.url],
  );
  expect(asked).toEqual([gateway]);

  // Spares are sent in the first ticks after a join.
  await page.waitForFunction(
    (tick) => client.stats.serverTick > tick + 15,
    await page.evaluate(() => client.stats.serverTick),
  );
  proxy.holdBack();
  const url = await dev.says(/^dev .* (http:\S+)$/m);
  await eventually(async () => expect(await metricsOf(url)).toContain('websocket-backed-up'));
  const reply = page.evaluate(() => client.commands.call());
  proxy.release();
  expect(await reply).toBe(1);

  proxy.goDead();
  expect(await page.evaluate(() => client.commands.call())).toBe(2);
  expect(await page.evaluate(() => client.stats.resumes)).toBeGreaterThan(0);

  await page.evaluate(() => (window.isThrottled = true));
  expect(await page.evaluate(() => client.commands.call())).toBe(3);
  expect(errors).toEqual([]);
});

test.each([
  ["export { secret } from './server.ts';", 'the server module'],
  ["export { defineServer } from 'fraynet/server';", 'fraynet/server'],
])('no page is built from a view module with %s', async (line, refused) => {
  const cwd = folderWith({ ...WALKERS, 'view.ts': line });
  const building = bundlePage(`export * from ${JSON.stringify(join(cwd, 'view.ts'))};`, join(cwd, 'server.ts'));
  await expect(building).rejects.toThrow(new RegExp(`view.ts:1: it imports ${refused}, which players must never get`));
});

test('a page can hold fraynet/rapier', async () => {
  expect(await bundlePage("export * from 'fraynet/rapier';")).toContain('WebAssembly');
});

test('with --websocket off there is no page, and no WebSocket', async () => {
  const dev = new Fraynet('dev --port 0 --http-port 0 --websocket off');
  const gateway = await dev.says(/--gateway (\S+)/);
  expect(dev.stdout).not.toContain('browser');
  expect((await askForToken(`${await dev.says(/^dev .* (http:\S+)$/m)}/`, 'ann')).status).toBe(405);
  expect(
    await fetch(`http://${gateway}/`).then(
      ({ status }) => status,
      () => 'refused',
    ),
  ).not.toBe(426);
});
