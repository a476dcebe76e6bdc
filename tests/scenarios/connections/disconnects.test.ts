import { Bottleneck } from '@fraynet/testing';
import { CLEAN, CUT, TERRIBLE } from '@fraynet/transport/testing';
import { describe, expect, it } from 'vitest';
import { FeatureCluster } from '../support/feature-cluster.ts';

function joined({ policy = {}, link = CLEAN, ...options } = {}) {
  const left = [];
  const handlers = { policy, onLeave: (_world, _player, reason) => left.push(reason) };
  const cluster = new FeatureCluster({ ...options, handlers });
  const player = cluster.joinAt(0, 0, { gateway: 0, link });
  cluster.run(2000);
  const send = (length) =>
    cluster.withEntity(player.client.self.id, (world, entity) =>
      world.emit('blob', entity, { bytes: new Uint8Array(length) }),
    );
  return { cluster, player, left, send };
}

describe('silence', () => {
  it.each([
    [{}, 5000],
    [{ silenceSeconds: 2 }, 2000],
    [{ silenceSeconds: 9 }, 9000],
  ])('under the policy %o ends the session after %i ms, even with reliable data waiting', (policy, silenceMs) => {
    const { cluster, player, left, send } = joined({ policy });
    player.link = CUT;
    send(10);
    expect(cluster.runUntil(() => player.core.disconnect)).toBeCloseTo(silenceMs - 30, -2);
    cluster.run(700);
    expect([player.core.disconnect.reason, left]).toEqual(['timed-out', ['timed-out']]);
  });

  it('is forgiven when traffic comes in time, by a limit that an operator has raised', () => {
    const { cluster, player, left, send } = joined();
    cluster.zones[0].core.configure({ silenceSeconds: 8 });
    cluster.run(500);
    player.link = CUT;
    send(10);
    cluster.run(7500);
    player.link = CLEAN;
    cluster.run(9000);
    expect([player.core.isInWorld, left]).toEqual([true, []]);
  });
});

describe('a bottleneck', () => {
  it('is a client that hears the gateway, but acks none of its reliable data for 4 s', () => {
    const { cluster, player, left, send } = joined();
    // As on a path that drops large datagrams.
    player.bottleneck = { pass: (bytes) => (bytes > 300 ? undefined : 0) };
    send(700);
    expect(cluster.runUntil(() => player.core.disconnect)).toBeCloseTo(4300, -2.9);
    cluster.run(700);
    expect(player.core.disconnect).toEqual({
      reason: 'bottleneck',
      detail: 'the client acked no reliable data for 4 s',
    });
    expect(left).toEqual(['bottleneck']);
  });

  it.each([
    [4, 'bottleneck'],
    [0, 'timed-out'],
  ])('with a limit of %i s, a client that sends but hears nothing leaves as %s', (bottleneckSeconds, reason) => {
    const { cluster, player, left, send } = joined({ policy: { bottleneckSeconds } });
    player.isDeaf = true;
    send(10);
    cluster.run(6000);
    expect(left).toEqual([reason]);
  });

  it.each([
    ['slow', CLEAN, new Bottleneck(40, 1000)],
    ['terrible', TERRIBLE, undefined],
  ])('is not a %s link that makes progress', (_, link, bottleneck) => {
    const { cluster, player, left, send } = joined({ link });
    const lengths = [];
    player.client.onEvent('blob', ({ bytes }) => lengths.push(bytes.length));
    player.bottleneck = bottleneck;
    send(bottleneck ? 30_000 : 120_000);
    expect(cluster.runUntil(() => lengths.length > 0, 40_000)).toBeGreaterThan(5000);
    expect([player.core.isInWorld, left]).toEqual([true, []]);
  });

  it("is not a client whose acks wait out its gateway's pause", () => {
    const { cluster, player, left, send } = joined({ policy: { bottleneckSeconds: 2 } });
    send(100_000);
    cluster.gateways[0].status = 'paused';
    cluster.run(4000);
    cluster.gateways[0].status = 'running';
    cluster.run(6000);
    expect([player.core.isInWorld, left]).toEqual([true, []]);
  });
});

it('spare tokens that a failed resume has used up are replaced, so a later crash is survived', () => {
  const { cluster, player, left } = joined({ gateways: 2 });
  cluster.store.failures = 1;
  player.link = CUT;
  cluster.run(1600);
  player.link = CLEAN;
  cluster.run(8000);
  cluster.store.failures = 0;
  cluster.run(1000);
  expect(player.client.stats.resumes).toBe(0);
  cluster.gateways[0].status = 'killed';
  cluster.run(7000);
  expect([player.core.isInWorld, player.client.stats.resumes, left]).toEqual([true, 1, []]);
});
