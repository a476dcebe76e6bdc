import { Counters, EmbeddedBus, grpcClient, listenGrpc, openFileStore, type Bus } from '@fraynet/platform';
import { eventually, recordingLog, scratchDir, testNatsClient, testNatsServer } from '@fraynet/platform/testing';
import { QUESTION_SUBJECT } from '@fraynet/proto/control';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Asker, Control, CONTROL_API, controlService, fromFacts, LiveConfig, startAgent } from './index.ts';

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
