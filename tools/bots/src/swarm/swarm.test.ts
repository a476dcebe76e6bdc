import { randomBytes } from 'node:crypto';
import { recordingLog } from '@fraynet/test-support';
import {
  finishPacket,
  mintToken,
  PacketBatch,
  PacketOutbox,
  PacketType,
  parseAddress,
  portableCipher,
  readToken,
  writeHeader,
} from '@fraynet/transport';
import { expect, test } from 'vitest';
import { game } from '../testing/track-game.ts';
import { planRoster } from './roster.ts';
import { Swarm, type SwarmOptions } from './swarm.ts';

const GATEWAY = parseAddress('127.0.0.1:7777');
const KEYS = { privateKey: randomBytes(32), protocolId: 7n };
const cipher = portableCipher(KEYS.protocolId);

function denial(token: Uint8Array): PacketBatch {
  const batch = new PacketBatch(1);
  batch.setAddress(batch.add(0), GATEWAY);
  finishPacket(batch, 0, writeHeader(batch, 0, PacketType.denied, 1, 0), readToken(token).serverToClientKey);
  cipher.seal(batch);
  return batch;
}

/** Lets bots try to join, in virtual time, until all have failed. The gateway is silent, or denies the first bot. */
function failToJoin(
  count: number,
  gateway: 'silent' | 'denying',
  options: Partial<SwarmOptions> = {},
): { swarm: Swarm; mintedMs: number[]; endMs: number; lines: string[] } {
  const { log, lines } = recordingLog();
  const roster = planRoster(count, [GATEWAY]);
  const mintedMs: number[] = [];
  let unanswered: Uint8Array | undefined;
  let nowMs = 0;
  const swarm = new Swarm({
    game,
    scenario: { start: () => () => ({}) },
    roster,
    sockets: roster.map(({ index }) => index),
    cipher,
    outbox: new PacketOutbox(cipher, () => undefined, 64),
    seed: 1,
    log,
    ...options,
    mint({ gateways: addresses }) {
      mintedMs.push(nowMs);
      return (unanswered = mintToken({ ...KEYS, addresses, nowUnixSeconds: 0, random: randomBytes }));
    },
    onError: (error) => expect.unreachable(String(error)),
  });
  for (; !swarm.admit(nowMs) && nowMs < 60_000; nowMs += 5) {
    while (swarm.update(nowMs));
    if (unanswered && gateway === 'denying') swarm.receive(denial(unanswered), nowMs);
    unanswered = undefined;
  }
  return { swarm, mintedMs, endMs: nowMs, lines };
}

test('400 bots start a second, each with a token of that moment, and one warning tells why they failed', () => {
  const { swarm, mintedMs, lines } = failToJoin(500, 'silent');
  expect(mintedMs.filter((ms) => ms > 0 && ms <= 1000)).toHaveLength(400);
  expect(swarm.attendance()).toMatchObject({ connected: 0, dropped: 0, failedReasons: { 'no-response': 500 } });
  expect(lines).toEqual([expect.stringContaining('no answer from 127.0.0.1:7777')]);
});

test('once a bot has failed and none has joined, no more start', () => {
  const { swarm, mintedMs, endMs } = failToJoin(3000, 'silent');
  expect(mintedMs.at(-1)).toBe(5000);
  expect(swarm.failed).toBe(mintedMs.length);
  expect(endMs).toBe(10_005);
});

test('a bot that is denied tries again with fresh tokens for 5 s', () => {
  const { swarm, mintedMs } = failToJoin(1, 'denying');
  expect(mintedMs).toEqual(Array.from({ length: 21 }, (_, i) => 250 * i));
  expect(swarm.attendance().failedReasons).toEqual({ denied: 1 });
});

test('a ramp spreads the joins evenly, and workers share the fastest pace', () => {
  expect(failToJoin(4, 'silent', { rampSeconds: 2 }).mintedMs).toEqual([0, 500, 1000, 1500]);
  const { mintedMs } = failToJoin(200, 'silent', { rampSeconds: 0.1, bystanders: 600 });
  expect(mintedMs.filter((ms) => ms > 500 && ms <= 1500)).toHaveLength(100);
});
