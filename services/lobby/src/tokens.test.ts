import { randomBytes } from 'node:crypto';
import { Counters } from '@fraynet/telemetry';
import { formatAddress, readToken } from '@fraynet/transport';
import { expect, test, vi } from 'vitest';
import { gatewayBeacon } from './testing/beacons.ts';
import { TokenIssuer } from './tokens.ts';

function newLobby() {
  const counters = new Counters();
  const log = { debug: vi.fn(), info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  const ports = { random: randomBytes, unixMs: () => 1e12, counters, log };
  const core = new TokenIssuer('lobby-1', { privateKey: randomBytes(32), protocolId: 7n }, ports);
  const portsAt = (nowMs: number) =>
    core.issue({ account: 'ann' }, nowMs)?.gateways.map((text) => Number(text.split(':').at(-1)));
  return { core, counters, log, portsAt };
}

test.each([
  { name: 'that no client reaches is named in the log, and counted', tokens: 5, connections: 0, warnings: 1 },
  { name: 'that a client reached and left is not suspected', tokens: 5, connections: 1, warnings: 0 },
  { name: 'is not suspected for two unused tokens', tokens: 2, connections: 0, warnings: 0 },
])('a gateway $name', ({ tokens, connections, warnings }) => {
  const { core, counters, log, portsAt } = newLobby();
  for (let second = 0; second < 120; second++) {
    const beacon = { addresses: ['203.0.113.5:7777'], connections: second === 15 ? connections : 0 };
    core.receiveBus(gatewayBeacon(1, beacon), 1000 * second);
    if (second < tokens) portsAt(1000 * second);
  }
  const line = [{ gateway: 'gateway-1', tokens }, expect.stringMatching(/203\.0\.113\.5:7777; check its --advertise/)];
  expect(log.warn.mock.calls).toEqual(Array(warnings).fill(line));
  expect(counters.total('gateways_never_reached')).toBe(warnings);
});

test('a token names the four open gateways with the smallest share taken, in order', () => {
  const { core } = newLobby();
  const loads = [
    { connections: 500 },
    { connections: 600, maxConnections: 6000 },
    { isOpen: false },
    { connections: 900 },
  ];
  for (const [index, load] of [...loads, { connections: 50 }, { connections: 300 }].entries()) {
    core.receiveBus(gatewayBeacon(index + 1, load), 0);
  }
  const { token, gateways } = core.issue({ account: 'ann' }, 0)!;
  expect(gateways).toEqual([5, 2, 6, 1].map((port) => `127.0.0.1:${port}`));
  expect([readToken(token).protocolId, readToken(token).addresses.map(formatAddress)]).toEqual([7n, gateways]);
});

test('a burst between two beacons evens the gateways out', () => {
  const { core, portsAt } = newLobby();
  for (const [port, connections] of [
    [1, 0],
    [2, 30],
    [3, 60],
  ])
    core.receiveBus(gatewayBeacon(port, { connections }), 0);
  const firsts = Array.from({ length: 210 }, () => portsAt(0)![0]);
  expect([1, 2, 3].map((port) => firsts.filter((first) => first === port).length)).toEqual([100, 70, 40]);
});

test.each([
  ['that has arrived is not counted twice', 20, 100],
  ['that never comes is forgotten', 0, 30_000],
])('a client %s', (_, connections, nowMs) => {
  const { core, portsAt } = newLobby();
  core.receiveBus(gatewayBeacon(1), 0);
  for (let count = 0; count < 20; count++) portsAt(0);
  core.receiveBus(gatewayBeacon(1, { connections }), nowMs);
  core.receiveBus(gatewayBeacon(2, { connections: connections + 2 }), nowMs);
  expect(portsAt(nowMs)).toEqual([1, 2]);
});

test('a gateway that falls silent, or that no client could reach, is not named', () => {
  const { core, counters, portsAt } = newLobby();
  core.receiveBus(gatewayBeacon(1), 0);
  core.receiveBus(gatewayBeacon(2, { addresses: ['0.0.0.0:2', 'nonsense'] }), 0);
  core.receiveBus(gatewayBeacon(3, { addresses: ['[::1]:3', '127.0.0.1:4'] }), 900);
  core.receiveBus(Uint8Array.of(255), 900);
  expect([portsAt(999), portsAt(1000), portsAt(2000)]).toEqual([[1, 3, 4], [3, 4], undefined]);
  expect([...counters.drops.keys()]).toEqual(['gateway-unreachable', 'bus-malformed']);
});
