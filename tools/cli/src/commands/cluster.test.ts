import { parseAddress } from '@fraynet/transport';
import { expect, test } from 'vitest';
import { planCluster } from './cluster.ts';

const SIZE = { gateways: 2, zones: 1, aoi: 1, lobbies: 0, httpPort: undefined, advertise: undefined };

test('ports count up', () => {
  const plan = planCluster({ ...SIZE, port: 7777, httpPort: 9100, advertise: [parseAddress('203.0.113.5:8000')] });
  expect(plan.map(({ name, texts }) => ({ name, ...texts }))).toEqual([
    { name: 'gateway-1', port: '7777', advertise: '203.0.113.5:8000', httpPort: '9100' },
    { name: 'gateway-2', port: '7778', advertise: '203.0.113.5:8001', httpPort: '9101' },
    { name: 'zone-1', httpPort: '9102' },
    { name: 'aoi-1', httpPort: '9103' },
  ]);
});

test('port 0 stays 0, and ports cannot run out', () => {
  expect(planCluster({ ...SIZE, port: 0 }).map(({ texts }) => texts)).toEqual([{ port: '0' }, { port: '0' }, {}, {}]);
  expect(() => planCluster({ ...SIZE, port: 65_535 })).toThrow('--port leaves too few ports');
});

test('gRPC ports count up too, and without them a lobby gets a free one on loopback', () => {
  const size = { ...SIZE, lobbies: 1, port: 0 };
  expect(
    planCluster({ ...size, grpcPort: 5000 })
      .map(({ texts }) => texts.grpcPort)
      .join(),
  ).toBe('5000,5001,5002,5003,5004');
  expect(planCluster(size).at(-1)).toEqual({
    name: 'lobby-1',
    role: 'lobby',
    texts: { grpcPort: '0', grpcHost: '127.0.0.1' },
  });
});
