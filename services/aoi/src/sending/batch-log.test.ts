import { BatchesWriter } from '@fraynet/bus';
import { SlotList } from '@fraynet/world';
import { expect, test } from 'vitest';
import { entryOf, NO_ENTRY } from '../viewers/tracked-list.ts';
import { Viewer } from '../viewers/viewer.ts';
import { BatchLog } from './batch-log.ts';

const FIRST_TICK = 2 ** 32 - 5;
const itemsOf = ({ items, length }: SlotList) => [...items.subarray(0, length)];

/** Gives each viewer a batch of a header and a record of the slot `send + row`, and awaits the verdict on that. */
function send(log: BatchLog, viewers: Viewer[], number: number): void {
  const message = new BatchesWriter();
  const entries = [NO_ENTRY];
  const header = message.addPiece(Uint8Array.of(0), 1);
  for (const viewer of viewers) {
    const awaited = new SlotList();
    awaited.push(entryOf(number + viewer.row, 1));
    entries.push(awaited.items[0]);
    log.keepPending(viewer);
    const batch = log.add(viewer, message.nextRowAt, true, FIRST_TICK + number, awaited);
    const pieces = Uint16Array.of(header, message.addPiece(Uint8Array.of(1), 1));
    message.addBatch({ connection: viewer.row, view: 0, batch, overflow: false }, pieces, 2, 2);
  }
  log.addMessage(message.take(FIRST_TICK + number).rows, Int32Array.from(entries));
  log.endSend();
}

test("a verdict gives back what its batch held, however far behind its viewer is and others' are not", () => {
  const log = new BatchLog(1000);
  const [quick, slow] = [0, 1].map((row) => new Viewer(row, 0, row + 1, row));
  const out = new SlotList();
  for (let number = 0; number < 500; number++) {
    send(log, [quick, slow], number);
    expect(log.takeDelivered(quick, out, FIRST_TICK + number)).toBe(FIRST_TICK + number);
    expect(itemsOf(out)).toEqual([entryOf(number, 1)]);
    if (number < 200) continue;
    log.takeLost(slow, out);
    expect(itemsOf(out)).toEqual([entryOf(number - 200 + 1, 1)]);
  }
  expect([quick.pendingBatches, slow.pendingBatches, slow.oldestBatch]).toEqual([0, 200, 300]);
});

test('a batch with no verdict becomes overdue, and can still be repaired then', () => {
  const log = new BatchLog(10);
  const viewer = new Viewer(0, 0, 1, 0);
  const out = new SlotList();
  const repaired = [];
  for (let number = 0; number < 14; number++) {
    while (log.isOverdue(viewer)) {
      log.takeLost(viewer, out);
      repaired.push(...itemsOf(out));
    }
    send(log, [viewer], number);
  }
  expect(repaired).toEqual([0, 1, 2].map((slot) => entryOf(slot, 1)));
});
