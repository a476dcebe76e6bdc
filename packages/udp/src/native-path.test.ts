import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { PacketBatch, parseAddress } from '@fraynet/transport';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { addonFile, loadAddon, type AddonSockets } from './native-path.ts';

const { SocketSet, Cipher, joinPieces } = loadAddon(packageRoot());
const { ip } = parseAddress('127.0.0.1:0');
const BUFFER_BYTES = 65_536;

function createSet(): AddonSockets {
  const set = new SocketSet();
  onTestFinished(() => {
    set.close();
  });
  return set;
}

/** Calls a method as untyped JavaScript could. */
function call(owner: object, method: string, args: unknown[], self: unknown = owner): unknown {
  return Reflect.apply(Reflect.get(owner, method) as () => unknown, self, args);
}

describe.each([
  { method: 'send', create: createSet, last: new Int32Array(8) },
  { method: 'receive', create: createSet, last: new Uint32Array(2) },
  { method: 'seal', create: (): object => new Cipher(1n), last: undefined },
  { method: 'open', create: (): object => new Cipher(1n), last: undefined },
])('$method', ({ method, create, last }) => {
  const { words, bytes } = new PacketBatch(2);

  it('refuses a count that is not a whole number of the rows it was given', () => {
    const owner = create();
    expect(() => call(owner, method, [words, 2, last])).not.toThrow();
    for (const count of [3, -1, 0.5, NaN, Infinity, 2 ** 31 - 1, 2 ** 32 + 1, '1', 1n, undefined]) {
      expect(() => call(owner, method, [words, count, last])).toThrow(TypeError);
    }
  });

  it('refuses rows that are short, shared, detached or not words', () => {
    const owner = create();
    const detached = words.slice();
    structuredClone(detached, { transfer: [detached.buffer] });
    const shared = new Int32Array(new SharedArrayBuffer(bytes.length));
    for (const rows of [words.subarray(1), shared, detached, bytes, words.buffer, [], null]) {
      expect(() => call(owner, method, [rows, 2, last])).toThrow(TypeError);
    }
  });

  it('refuses to run on an object of another class', () => {
    const owner = create();
    for (const self of [owner instanceof Cipher ? createSet() : new Cipher(1n), {}, Object.create(owner), null]) {
      expect(() => call(owner, method, [words, 2, last], self)).toThrow(TypeError);
    }
  });
});

it('refuses an array too short for the results', () => {
  const { words } = new PacketBatch(2);
  expect(() => createSet().send(words, 2, new Int32Array(1))).toThrow(TypeError);
  expect(() => createSet().receive(words, 2, new Uint32Array(1))).toThrow(TypeError);
});

it('refuses a malformed address or protocol id', () => {
  const set = createSet();
  expect(() => set.bind(4, ip.subarray(0, 4), 0, BUFFER_BYTES)).toThrow(TypeError);
  expect(() => set.bind(4, ip, 65_536, BUFFER_BYTES)).toThrow(TypeError);
  expect(() => set.bind(4, ip, 0, -1)).toThrow(TypeError);
  expect(set.bind(5, ip, 0, BUFFER_BYTES)).toBeLessThan(0);
  for (const id of [-1n, 2n ** 64n]) expect(() => new Cipher(id)).toThrow('the protocol id must be');
  expect(() => call({ Cipher }, 'Cipher', [1n])).toThrow('a constructor needs `new`');
});

it('sends a row only if its length, socket and family are all sound', () => {
  const set = createSet();
  const bound = set.bind(4, ip, 0, BUFFER_BYTES);
  if (typeof bound === 'number') throw new Error(`bind failed with ${bound}`);
  const row = fc.record({
    length: fc.oneof(fc.constantFrom(0, 64, 1280, 1281), fc.integer()),
    socket: fc.oneof({ weight: 5, arbitrary: fc.constant(0) }, fc.integer()),
    family: fc.oneof({ weight: 5, arbitrary: fc.constant(4) }, fc.constant(6), fc.nat(0xffff)),
  });
  const property = fc.property(fc.array(row, { minLength: 1, maxLength: 600, size: 'max' }), (rows) => {
    const batch = new PacketBatch(rows.length);
    for (const { length, socket, family } of rows) {
      const index = batch.add(socket);
      batch.setLength(index, length);
      batch.setAddress(index, { family: family as 4, ip, port: bound.port });
    }
    const outcomes = new Int32Array(rows.length);
    set.send(batch.words, batch.count, outcomes);
    expect(Array.from(outcomes, (outcome) => outcome >= 0)).toEqual(
      rows.map(({ length, socket, family }) => length >= 0 && length <= 1280 && socket === 0 && family === 4),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

describe('joinPieces', () => {
  const viewOf = (bytes: Uint8Array | Int32Array): DataView => new DataView(bytes.buffer);

  it('joins pieces that exist and fill the room, refuses any others, and writes nothing outside the room', () => {
    const pieceLists = fc.array(fc.uint8Array({ maxLength: 40, size: 'max' }));
    const errors = fc.constantFrom(0, 0, 0, -1, 1);
    const property = fc.property(pieceLists, fc.array(fc.nat(8)), errors, (pieces, picks, error) => {
      const ends = Int32Array.from(pieces, (_, n) =>
        pieces.slice(0, n + 1).reduce((sum, piece) => sum + piece.length, 0),
      );
      const bytes = viewOf(Uint8Array.from(pieces.flatMap((piece) => [...piece])));
      const list = viewOf(Uint8Array.from(picks.flatMap((pick) => [pick, 0])));
      const expected = picks.flatMap((pick) => [...(pieces.at(pick) ?? [])]);
      const end = 1 + Math.max(0, expected.length + error);
      const target = new Uint8Array(end + 64).fill(7);
      const job = Int32Array.of(0, list.byteLength, 1, end);
      const joined = joinPieces(bytes, viewOf(ends), list, viewOf(target), job, 0, 1) === 1;
      expect(joined).toBe(end === 1 + expected.length && picks.every((pick) => pick < pieces.length));
      if (joined) expect([...target.subarray(1, end)]).toEqual(expected);
      expect([target[0], ...target.subarray(end)]).toEqual(new Array(65).fill(7));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('stops at the first job whose piece, list or room lies outside its bytes', () => {
    const view = viewOf(new Uint8Array(4));
    const list = viewOf(Uint8Array.of(1, 0, 0, 0));
    const good = [0, 2, 0, 2];
    const join = (ends: number[], jobs: number[], first = 0, count = jobs.length / 4): number =>
      joinPieces(view, viewOf(Int32Array.from(ends)), list, view, Int32Array.from(jobs), first, count);
    expect([[3, 5], [-2, 0], [2, 0], [2]].map((ends) => join(ends, good))).toEqual([0, 0, 0, 0]);
    for (const bad of [
      [4, 6, 0, 2],
      [-2, 0, 0, 2],
      [0, 2, 3, 5],
      [0, 2, 2, 0],
      [0, 2, -2, 0],
    ]) {
      expect([0, 2].map((first) => join([0, 2], [...good, ...bad, ...good], first))).toEqual([1, 3]);
    }
    expect(() => join([0, 2], good, 0, 2)).toThrow(TypeError);
    expect(() => join([0, 2], good, 2, 1)).toThrow(TypeError);
  });
});

it("works in a worker thread, and closes the worker's sockets when it ends", async () => {
  const source = `
    const { parentPort, workerData } = require('node:worker_threads');
    const { SocketSet, Cipher } = require(workerData.file);
    globalThis.kept = [new SocketSet(), new Cipher(1n)];
    parentPort.postMessage(kept[0].bind(4, workerData.ip, 0, ${BUFFER_BYTES}).port);
    parentPort.on('message', () => {});`;
  const worker = new Worker(source, { eval: true, workerData: { file: addonFile(packageRoot()), ip } });
  const [port] = (await once(worker, 'message')) as [number];
  const set = createSet();
  const whileRunning = set.bind(4, ip, port, BUFFER_BYTES);
  await worker.terminate();
  expect(whileRunning).toBeLessThan(0);
  expect(set.bind(4, ip, port, BUFFER_BYTES)).toMatchObject({ port });
});
