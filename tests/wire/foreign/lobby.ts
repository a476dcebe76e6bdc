import { times, whole, type Bits } from './bits.ts';
import { readLanes, readValue, struct, valueOf, zeros } from './fields.ts';
import { readRun, varuints } from './messages.ts';
import type { Rollback } from './schema.ts';

export function readParcels(bits: Bits, isReliable: boolean): object[] {
  if (isReliable && bits.bytes(2).toString('hex') !== '0004') throw new Error('not a parcel');
  const parcels = [];
  while (bits.more()) {
    const end = bits.take(8);
    const bytes = isReliable ? [] : [...bits.bytes(bits.take(16))];
    while (isReliable && bits.more()) bytes.push(bits.take(8));
    parcels.push({ end, text: Buffer.from(bytes).toString() });
  }
  return parcels;
}

export function randomNumbers(seed: number, count: number): number[] {
  let [a, b, c, d] = [0, seed % 2 ** 32, Math.floor(seed / 2 ** 32), 1];
  const next = (): number => {
    const word = (a + b + d) >>> 0;
    [a, b, c, d] = [b ^ (b >>> 9), (c + (c << 3)) >>> 0, (((c << 21) | (c >>> 11)) + word) >>> 0, d + 1];
    return word / 2 ** 32;
  };
  return times(16 + count, next).slice(16);
}

export function readDatagram(bits: Bits, game: Rollback): object {
  const seed = bits.take(32);
  const head = varuints(bits, 'since', 'epoch', 'tick');
  const completeTick = head.tick - bits.varuint();
  const acks = times(8, () => (bits.flag() ? completeTick + bits.varuint() : null));
  const [newest, probe] = times(2, () => {
    const count = bits.take(5);
    return { firstTick: count && bits.varuint(), checksums: times(count, () => bits.take(32)) };
  });
  const runs = times(2, () => {
    const count = bits.take(8);
    return { newestTick: count && bits.varuint(), inputs: readRun(bits, game.input, count) };
  });
  return { seed, ...head, completeTick, acks, newest, probe, runs };
}

function readSnapshotHead(bits: Bits): { generator: number[]; finishTick: number } & Record<string, unknown> {
  const head = { seed: bits.take(32), tick: bits.varuint(), generator: times(4, () => bits.take(32)) };
  return { ...head, finishTick: bits.take(32), checksum: bits.take(32) };
}

export function readSnapshot(bits: Bits, game: Rollback): object {
  return { ...readSnapshotHead(bits), state: readValue(bits, struct(game.state)) };
}

/** What a snapshot's checksum should be, given its tick's row and the checksum before. */
export function checksumOf(bits: Bits, game: Rollback, row: number[], before: number): number {
  const { generator, finishTick } = readSnapshotHead(bits);
  let hash = 1;
  for (const lane of [...row, ...generator, finishTick, before, ...readLanes(bits, struct(game.state), 0)]) {
    const product = Math.imul(hash ^ lane, 0x9e3779b1);
    hash = product ^ (product >>> 15);
  }
  return hash >>> 0;
}

export function readRecording(bits: Bits, game: Rollback): object {
  const head = { seed: bits.take(32), afterTick: bits.varuint() };
  const bytes = bits.bytes(bits.varuint());
  const keyframe = bytes.length > 0 ? whole(bytes, (inner) => readSnapshot(inner, game)) : null;
  const type = struct(game.input);
  let inputs: unknown[] = [];
  const rows = times(bits.take(8), () => {
    const seats = bits.take(8);
    inputs = times(8, (seat) => {
      if (!(seats & (1 << seat))) return null;
      return bits.flag() ? readValue(bits, type) : (inputs[seat] ?? valueOf(type, zeros(type)));
    });
    return { inputs, checksum: bits.take(32) };
  });
  return { ...head, keyframe, rows };
}
