import { expect, test } from 'vitest';
import { Slab, Slot } from '../slab.ts';
import { LINK_WORDS } from '../slot-layout.ts';
import {
  Cargo,
  detectLoss,
  HISTORY_PACKETS,
  receiveRun,
  recordSent,
  startHistory,
  type Sender,
} from './sent-packets.ts';

function history(firstPacket: number): { sent: Sender; delivered: number[]; lost: number[] } {
  const delivered: number[] = [];
  const lost: number[] = [];
  const sent: Sender = Object.assign(new Slot(new Slab(LINK_WORDS)), {
    longHistory: undefined,
    onVerdict: (_packet: number, _cargo: number, tag: number, wasDelivered: boolean) =>
      void (wasDelivered ? delivered : lost).push(tag),
  });
  startHistory(sent, firstPacket, 20);
  return { sent, delivered, lost };
}

test.each([0, 5, 2 ** 31 - 100, -100])('the history from packet %i grows to its limit, and no further', (first) => {
  const { sent, delivered, lost } = history(first);
  for (let tag = 0; tag < HISTORY_PACKETS + 2; tag++) recordSent(sent, Cargo.message, 100, tag, 0);
  expect(lost).toEqual([0, 1]);
  receiveRun(sent, (first + HISTORY_PACKETS + 1) | 0, HISTORY_PACKETS + 2);
  expect(delivered.reverse()).toEqual(Array.from({ length: HISTORY_PACKETS }, (_, i) => i + 2));
});

test('with no ack, each packet is lost as soon as its own timeout has passed', () => {
  const { sent, lost } = history(0);
  const lostAtMs = [];
  for (let nowMs = 0; nowMs < 500; nowMs++) {
    if (nowMs === 10 || nowMs === 50 || nowMs === 300) recordSent(sent, Cargo.message, 100, nowMs, nowMs);
    detectLoss(sent, nowMs);
    if (lost.length > lostAtMs.length) lostAtMs.push(nowMs);
  }
  expect(lostAtMs).toEqual([171, 211, 461]);
});
