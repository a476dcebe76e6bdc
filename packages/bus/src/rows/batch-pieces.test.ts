import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Batches } from '../messages.ts';
import { BatchesReader, BatchesWriter, BatchJoiner, COPY_SLACK_BYTES } from './batch-pieces.ts';
import { MalformedRowsError, viewOf } from './packed-bytes.ts';

const ADDRESS = { connection: 2 ** 32 - 1, view: 255, batch: 2 ** 32 - 2, overflow: true };

/** Adds a piece from the middle of other bytes. */
function addPiece(writer: BatchesWriter, ...bytes: number[]): number {
  return writer.addPiece(viewOf(Uint8Array.of(99, ...bytes, 99)), 1, 1 + bytes.length);
}

function batchesIn(message: Batches): object[] {
  const reader = new BatchesReader(message);
  const target = new Uint8Array(0x10000);
  const malformed = new Set<number>();
  const joiner = new BatchJoiner(viewOf(target), (_batch, at) => malformed.add(at));
  const batches = [];
  for (let at = 1; reader.next(); at += reader.length + COPY_SLACK_BYTES) {
    const { connection, view, batch, overflow, length } = reader;
    joiner.add(reader, at);
    batches.push({ connection, view, batch, overflow, at, length });
  }
  joiner.join();
  return batches.map(({ at, length, ...address }) => ({
    ...address,
    bytes: malformed.has(at) ? undefined : [...target.subarray(at, at + length)],
  }));
}

/** One batch that claims `length` bytes, in a message whose only piece has three. */
function messageWith(pieces: number[], length: number): Batches {
  const writer = new BatchesWriter();
  addPiece(writer, 1, 2, 3);
  writer.addBatch(ADDRESS, Uint16Array.from(pieces), pieces.length, length);
  return writer.take(1);
}

test('each batch is its pieces joined, in one message after another', () => {
  const writer = new BatchesWriter();
  const pieceLists = fc.array(fc.uint8Array({ maxLength: 20, size: 'max' }), { minLength: 1 });
  fc.assert(
    fc.property(pieceLists, fc.array(fc.array(fc.nat())), (pieces, picks) => {
      const numbers = pieces.map((piece) => addPiece(writer, ...piece));
      const expected = picks.map((pick, batch) => {
        const list = pick.map((n) => numbers[n % numbers.length]);
        const bytes = list.flatMap((number) => [...pieces[number]]);
        const address = { ...ADDRESS, batch, overflow: batch > 0 };
        writer.addBatch(address, Uint16Array.of(...list, 0), list.length, bytes.length);
        return { ...address, bytes };
      });
      expect(batchesIn(writer.take(1))).toEqual(expected);
      expect(writer.isEmpty).toBe(true);
    }),
    { seed: 1 },
  );
});

test('a message numbers 65,536 pieces, and refuses one more', () => {
  const writer = new BatchesWriter();
  while (writer.piecesLeft > 0) addPiece(writer, writer.piecesLeft);
  expect(() => addPiece(writer, 0)).toThrow('at most 65536 pieces');
  writer.addBatch(ADDRESS, Uint16Array.of(0xffff), 1, 1);
  expect(batchesIn(writer.take(1))).toEqual([{ ...ADDRESS, bytes: [1] }]);
});

test('a batch whose pieces are missing, or do not come to its length, is not copied', () => {
  for (const message of [messageWith([1], 3), messageWith([0], 4), messageWith([0, 0, 0, 0, 0], 2)]) {
    expect(batchesIn(message)).toEqual([{ ...ADDRESS, bytes: undefined }]);
  }
});

test('among more batches than are joined at a time, only the malformed ones are refused', () => {
  const writer = new BatchesWriter();
  const expected = Array.from({ length: 600 }, (_, batch) => {
    const isWhole = batch % 85 !== 0;
    const piece = addPiece(writer, batch);
    writer.addBatch({ ...ADDRESS, batch }, Uint16Array.of(piece), 1, isWhole ? 1 : 2);
    return { ...ADDRESS, batch, bytes: isWhole ? [batch & 0xff] : undefined };
  });
  expect(batchesIn(writer.take(1))).toEqual(expected);
});

test.each(['pieces', 'pieceEnds', 'rows'])('a message whose %s are cut anywhere is malformed', (field) => {
  const message = messageWith([0, 0], 6);
  for (let end = 1; end < message[field].length; end++) {
    expect(() => batchesIn({ ...message, [field]: message[field].subarray(0, end) })).toThrow(MalformedRowsError);
  }
});
