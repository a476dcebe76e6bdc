import { expect, test } from 'vitest';
import { parseAddress } from '../address.ts';
import { portableCipher } from '../netcode/ciphers.ts';
import { PacketOutbox } from '../packet-batch.ts';
import { Slab } from '../slab.ts';
import { AckedLink, Cargo, HISTORY_PACKETS } from './acked-link.ts';
import { LINK_WORDS, LONG_HISTORY_REF } from './secure-link.ts';

function history(firstPacket: number) {
  const delivered: number[] = [];
  const lost: number[] = [];
  class Sender extends AckedLink {
    onVerdict(_packet: number, _cargo: number, tag: number, wasDelivered: boolean): void {
      (wasDelivered ? delivered : lost).push(tag);
    }
  }
  const sent = new Sender(new Slab(LINK_WORDS), new PacketOutbox(portableCipher(0n), () => undefined, 1));
  sent.open({
    route: { socket: 0, address: parseAddress('127.0.0.1:1') },
    sendKey: new Uint8Array(32),
    receiveKey: new Uint8Array(32),
    firstSequence: firstPacket >>> 0,
    rttGuessMs: 20,
  });
  return { sent, delivered, lost };
}

test.each([0, 5, 2 ** 31 - 100, -100])('the history from packet %i grows to its limit, and no further', (first) => {
  const { sent, delivered, lost } = history(first);
  for (let tag = 0; tag < HISTORY_PACKETS + 2; tag++) sent.recordSent(Cargo.message, tag, 0);
  expect(lost).toEqual([0, 1]);
  sent.onAckedRun((first + HISTORY_PACKETS + 1) | 0, HISTORY_PACKETS + 2);
  expect(delivered.reverse()).toEqual(Array.from({ length: HISTORY_PACKETS }, (_, i) => i + 2));
});

test('a near peer that loses packets needs no more history than its slot holds', () => {
  const { sent, delivered, lost } = history(0);
  for (let packet = 0; packet < 100; packet++) {
    sent.recordSent(Cargo.message, packet, 30 * packet);
    if (packet % 10 !== 0) sent.receiveAck(Uint8Array.of(0x10, packet, 0, 0, 0), 0, 0, 30 * packet + 20);
  }
  expect([delivered.length, lost.length, sent.ref(LONG_HISTORY_REF)]).toEqual([90, 10, undefined]);
});

test('with no ack, each packet is lost as soon as its own timeout has passed', () => {
  const { sent, lost } = history(0);
  const lostAtMs = [];
  for (let nowMs = 0; nowMs < 500; nowMs++) {
    if (nowMs === 10 || nowMs === 50 || nowMs === 300) sent.recordSent(Cargo.message, nowMs, nowMs);
    sent.detectLoss(nowMs);
    if (lost.length > lostAtMs.length) lostAtMs.push(nowMs);
  }
  expect(lostAtMs).toEqual([171, 211, 461]);
});
