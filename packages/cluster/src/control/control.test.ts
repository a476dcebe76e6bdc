import type { Bus } from '@fraynet/bus';
import { EmbeddedBus } from '@fraynet/bus/adapters';
import { ApiError, grpcClient, listenGrpc } from '@fraynet/rpc';
import { openFileStore } from '@fraynet/store/adapters';
import { Counters } from '@fraynet/telemetry';
import { eventually, recordingLog, scratchDir, testNatsClient, testNatsServer } from '@fraynet/test-support';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startAgent } from './agent.ts';
import { Asker } from './asker.ts';
import { Control, controlService } from './control.ts';
import { LiveConfig } from './live-settings.ts';
import { CONTROL_API, fromFacts, QUESTION_SUBJECT } from './messages.ts';
import { MAX_PLAYER_JSON_BYTES } from './player-copies.ts';

const [INVALID_ARGUMENT, NOT_FOUND, UNAVAILABLE, DATA_LOSS] = [3, 5, 14, 15];

async function embedded() {
  const store = await openFileStore(scratchDir());
  onTestFinished(() => store.close());
  return { bus: new EmbeddedBus() as Bus, store };
}

/** A process with one fake service, whose role is the start of its id. */
async function join({ bus, store }, id: string, members = {}) {
  const { log, lines } = recordingLog();
  const drain = new AbortController();
  const applied = [];
  const config = new LiveConfig(store, log, (values) => applied.push(values));
  await config.reload();
  const service = { ready: true, counters: new Counters(), gauges: () => ({}), stop: async () => {}, ...members };
  const member = { id, role: id.split('-')[0], service, log, draining: drain.signal };
  const stop = startAgent({ ...member, beginDrain: () => drain.abort(), reloadSettings: () => config.reload() }, bus);
  onTestFinished(() => (stop(), config.stop()));
  await bus.flush();
  return { ...member, applied, lines, stop };
}

function zoneWith(...accounts: string[]) {
  const players = new Set(accounts);
  return {
    playerFacts: (account) => (players.has(account) ? { region: 0, name: '', isDead: false } : undefined),
    kick: vi.fn(async (account) => players.delete(account)),
    ban: vi.fn(async () => {}),
  };
}

/** Resolves to the way to call a real gRPC server. */
async function operator({ bus, store }) {
  const { log } = recordingLog();
  const [asker, config] = [new Asker(bus), new LiveConfig(store, log, () => {})];
  const services = [controlService(() => new Control(asker, config))];
  const server = await listenGrpc({ host: '127.0.0.1', port: 0, access: {}, services, log });
  const client = await grpcClient(CONTROL_API, server);
  onTestFinished(() => (client.close(), asker.stop(), config.stop(), server.close()));
  await bus.flush();
  return client.call;
}

/** The same bus, but a publish is lost when `loses` says so. */
function lossy(bus: Bus, loses: (subject: string) => boolean): Bus {
  return {
    connected: true,
    publish: (subject, bytes) => void (loses(subject) || bus.publish(subject, bytes)),
    subscribe: bus.subscribe.bind(bus),
    flush: bus.flush.bind(bus),
    close: bus.close.bind(bus),
  };
}

test('over NATS, one address answers for every process, also for those that started before it', async () => {
  const { url } = await testNatsServer();
  const odd = 'a.b > *\r\n';
  await join(await testNatsClient(url), 'zone-1', { ...zoneWith(odd), facts: () => ({ regions: '0,1' }) });
  await join(await testNatsClient(url), 'gateway-1', { ready: false, gauges: () => ({ connections: 0 }) });
  const call = await operator(await testNatsClient(url));

  const { processes } = await eventually(async () => {
    const status = await call('Status');
    expect(status.processes).toHaveLength(2);
    return status;
  });
  expect(processes.map((p) => [p.id, p.role, p.pid, p.ready, fromFacts(p.facts), fromFacts(p.gauges)])).toEqual([
    ['gateway-1', 'gateway', process.pid, false, {}, { connections: 0 }],
    ['zone-1', 'zone', process.pid, true, { regions: '0,1' }, {}],
  ]);
  const { views } = await call('GetPlayer', { account: odd });
  expect(views.map((view) => [view.processId, fromFacts(view.facts)])).toEqual([
    ['zone-1', { region: 0, name: '', isDead: false }],
  ]);
  await expect(call('GetPlayer', { account: 'bob' })).rejects.toMatchObject({ code: NOT_FOUND });
});

test('a kick is done once and reported, though its first question and its first answer are lost', async () => {
  const { bus, store } = await embedded();
  const seen = new Set();
  const losesFirst = lossy(bus, (subject) => !subject.endsWith('hello') && !seen.has(subject) && !!seen.add(subject));
  const call = await operator({ bus: losesFirst, store });
  const zone = zoneWith('ann');
  await join({ bus: losesFirst, store }, 'zone-1', zone);
  expect(await call('Kick', { account: 'ann', detail: 'spam', banSeconds: 60 })).toEqual({ wasInWorld: true });
  expect([zone.kick.mock.calls, zone.ban.mock.calls]).toEqual([[['ann', 'spam', 60]], []]);
});

test('an absent account is banned, and unbanned, by one zone', async () => {
  const cluster = await embedded();
  const call = await operator(cluster);
  await expect(call('Unban', { account: 'bob' })).rejects.toMatchObject({ code: UNAVAILABLE });
  const zones = [zoneWith(), zoneWith()];
  await join(cluster, 'zone-1', { ...zones[0], ready: false });
  await join(cluster, 'zone-2', zones[1]);
  await expect(call('Kick', { account: 'bob' })).rejects.toMatchObject({ code: NOT_FOUND });
  expect(await call('Kick', { account: 'bob', banSeconds: 9 })).toEqual({ wasInWorld: false });
  await call('Unban', { account: 'bob' });
  expect(zones.map(({ ban }) => ban.mock.calls.join(' '))).toEqual(['', 'bob,9 bob,0']);

  zones[1].ban.mockRejectedValue(new Error('no store'));
  await expect(call('Unban', { account: 'bob' })).rejects.toMatchObject({ details: 'zone-2 failed: no store' });
});

test('a process that does not answer is named, and one that has left is not', async () => {
  const cluster = await embedded();
  const call = await operator(cluster);
  await join({ ...cluster, bus: lossy(cluster.bus, (subject) => subject.includes('answer')) }, 'zone-1');
  (await join(cluster, 'aoi-1')).stop();
  const [status, player] = await Promise.all([call('Status'), call('GetPlayer', { account: 'a' }).catch((e) => e)]);
  expect(status).toEqual({ processes: [], silent: ['zone-1'] });
  expect(player).toMatchObject({ code: UNAVAILABLE, details: expect.stringContaining('zone-1 did not answer') });
});

test('a drain reaches one process, and never a whole role', async () => {
  const cluster = await embedded();
  const call = await operator(cluster);
  const [first] = [await join(cluster, 'aoi-1'), await join(cluster, 'aoi-2')];
  await expect(call('Drain', { processId: 'aoi' })).rejects.toMatchObject({ code: NOT_FOUND });
  await call('Drain', { processId: 'aoi-2' });
  expect((await call('Status')).processes).toMatchObject([
    { ready: true, draining: false },
    { ready: false, draining: true },
  ]);

  cluster.bus.publish(QUESTION_SUBJECT, Uint8Array.of(255, 255));
  await cluster.bus.flush();
  expect(first.service.counters.dropped('control-malformed')).toBe(1);
});

test('bad requests say what is wrong, and change nothing', async () => {
  const call = await operator(await embedded());
  const set = (...pairs) => ({ changes: pairs.map(([name, value]) => ({ name, value })) });
  for (const [method, request, details] of [
    ['GetPlayer', {}, 'the account takes 0 bytes'],
    ['Kick', { account: 'é'.repeat(33) }, 'the account takes 66 bytes'],
    ['Kick', { account: 'a', detail: 'x'.repeat(256) }, 'the detail takes 256 bytes'],
    ['Kick', { account: 'a', banSeconds: 4e9 }, 'must be at most'],
    ['Drain', {}, 'the process id takes 0 bytes'],
    ['SetConfig', {}, 'name a setting'],
    ['SetConfig', set(['rebalance', '0'], ['budgetKbti', '64']), 'did you mean budgetKbit?'],
    ['SetConfig', set(['__proto__', '1']), 'is not a live setting'],
    ['SetConfig', set(['x'.repeat(50_000), '1']), 'they are budgetKbit'],
    ['SetConfig', set([`${'x'.repeat(63)}😀`, '1']), 'they are budgetKbit'],
    ['SetConfig', set(['budgetKbit', '1']), 'a whole number from 16 to 1000000'],
    ['SetConfig', set(['rebalance', '0.5']), 'a whole number from 0 to 1'],
    ['SetConfig', set(['logLevel', 'loud']), 'one of debug, info'],
    ['SetConfig', set(['logLevel', 'warn'], ['log-level', 'info']), 'set twice'],
  ]) {
    await expect(call(method, request)).rejects.toMatchObject({
      code: INVALID_ARGUMENT,
      details: expect.stringContaining(details),
    });
  }
  expect((await call('GetConfig')).settings.filter(({ value }) => value !== '')).toEqual([]);
});

test('settings reach running processes and later ones, and changes made at once all hold', async () => {
  const cluster = await embedded();
  const call = await operator(cluster);
  const running = await join(cluster, 'gateway-1');
  const set = (name, value) => call('SetConfig', { changes: [{ name, value }] });
  await Promise.all([set('budget-kbit', '64'), set('rebalance', '0'), set('logLevel', 'WARN')]);
  const values = { numbers: { budgetKbit: 64, rebalance: 0 }, logLevel: 'warn' };
  expect(running.applied.at(-1)).toEqual(values);
  expect((await join(cluster, 'zone-1')).applied).toEqual([values]);

  expect((await set('budgetKbit', '')).settings[0]).toMatchObject({ name: 'budgetKbit', value: '' });
  expect(running.applied.at(-1).numbers).toEqual({ rebalance: 0 });
});

test('settings reach a process that hears nothing on the bus', async () => {
  const { bus, store } = await embedded();
  const deaf = await join({ bus: new EmbeddedBus(), store }, 'zone-1');
  await (
    await operator({ bus, store })
  )('SetConfig', { changes: [{ name: 'saveEverySeconds', value: '7' }] });
  await eventually(() => expect(deaf.applied).toEqual([{ numbers: { saveEverySeconds: 7 } }]));
});

test('damaged settings are reported and kept', async () => {
  const cluster = await embedded();
  const bucket = await cluster.store.bucket('control');
  const revision = await bucket.put('settings', Buffer.from('{"version":1,"sett'));
  expect((await join(cluster, 'zone-1')).lines.join()).toContain('is damaged');
  const change = (await operator(cluster))('SetConfig', { changes: [{ name: 'rebalance', value: '1' }] });
  await expect(change).rejects.toMatchObject({ code: DATA_LOSS });
  expect((await bucket.get('settings'))?.revision).toBe(revision);
});

/** A zone that has `live` in the world, and shares `saves` with the others. */
function zoneOver(saves: Map<string, string>, live: Record<string, string> = {}) {
  return {
    ...zoneWith(...Object.keys(live)),
    async exportPlayer(account) {
      if (!(account in live) && !saves.has(account)) throw new ApiError('not-found', `${account} has no save`);
      return live[account] ?? saves.get(account);
    },
    importPlayer: vi.fn(async (account, json) => {
      if (json === 'bad') throw new ApiError('invalid', `bag.gold does not fit${'!'.repeat(2_000_000)}`);
      saves.set(account, json);
    }),
  };
}

const inPieces = (account: string, json: string) => json.match(/[^]{1,15000}/gu).map((json) => ({ account, json }));

test('an export comes from the zone that has the player, and refusals keep their codes', async () => {
  const cluster = await embedded();
  const call = await operator(cluster);
  await expect(call('ExportPlayer', { account: 'ann' })).rejects.toMatchObject({ code: UNAVAILABLE });
  const saves = new Map(Object.entries({ ann: 'saved ann', bob: 'saved bob' }));
  const zones = [
    await join(cluster, 'zone-1', zoneOver(saves)),
    await join(cluster, 'zone-2', zoneOver(saves, { ann: 'live ann' })),
  ];
  expect(await call('ExportPlayer', { account: 'ann' })).toEqual({ json: 'live ann' });
  expect(await call('ExportPlayer', { account: 'bob' })).toEqual({ json: 'saved bob' });
  await expect(call('ExportPlayer', { account: 'cy' })).rejects.toMatchObject({
    code: NOT_FOUND,
    details: 'cy has no save',
  });
  await expect(call('ImportPlayer', inPieces('bob', 'bad'))).rejects.toMatchObject({
    code: INVALID_ARGUMENT,
    details: expect.stringMatching(/^bag.gold does not fit/),
  });
  for (const requests of [[], [{ account: 'bob' }]])
    await expect(call('ImportPlayer', requests)).rejects.toMatchObject({ code: INVALID_ARGUMENT });
  expect(zones.flatMap(({ lines }) => lines).join()).not.toMatch(/imported|"warn"/);
});

test('a player of megabytes goes in and out over a NATS that loses messages, and is imported once', async () => {
  const { url } = await testNatsServer();
  const [near, far] = [await testNatsClient(url), await testNatsClient(url)];
  let answers = 0;
  const bus = lossy(far.bus, (subject) => subject.includes('answer') && ++answers % 20 === 0);
  const zone = await join({ ...far, bus }, 'zone-1', zoneOver(new Map()));
  const call = await operator(near);
  const json = JSON.stringify(Array.from({ length: 300_000 }, (_, index) => `é𝄞${index}`));

  await call('ImportPlayer', inPieces('ann', json));
  expect((await call('ExportPlayer', { account: 'ann' })).json === json).toBe(true);
  expect(zone.service.importPlayer).toHaveBeenCalledOnce();
  expect(zone.lines.join()).toMatch(/"account":"ann","bytes":\d{7},"sha256":.*an operator imported a player/);
});

test('a player past the limit is refused in both directions', async () => {
  const cluster = await embedded();
  const json = ' '.repeat(MAX_PLAYER_JSON_BYTES + 1);
  await join(cluster, 'zone-1', zoneOver(new Map(), { ann: json }));
  const call = await operator(cluster);
  const refusal = { code: INVALID_ARGUMENT, details: expect.stringContaining('over the limit of 33554432 bytes') };
  await expect(call('ExportPlayer', { account: 'ann' })).rejects.toMatchObject(refusal);
  await expect(call('ImportPlayer', inPieces('bob', json + json))).rejects.toMatchObject(refusal);
});
