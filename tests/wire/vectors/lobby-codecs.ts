// Fraynet's own writers and readers of parcels and rollback matches, between bytes and the JSON of the test vectors.
import { lanesOf } from '@fraynet/replication/testing';
import { InputRing } from '@fraynet/replication';
import * as rollback from '@fraynet/rooms/rollback';
import { tug } from '@fraynet/samples';
import { Random } from '@fraynet/schema';
import { readChannelFrame, readChannelMessage, writeChannelFrame, writeChannelMessage } from '@fraynet/transport';
import { ticksOf, type Codec } from './world-codecs.ts';

type Match = { seed: number; settings: object; rows: unknown[][] };
type Datagram = Omit<rollback.Datagram, 'acks' | 'runs'> & {
  acks: (number | null)[];
  runs: { newestTick: number; inputs: unknown[] }[];
};

const layout = rollback.rollbackLayoutOf(tug);
const SEATS = Array.from({ length: rollback.MAX_SEATS }, (_, seat) => seat);

export const parcels: Codec<{ end: number; text: string }[], { isReliable: boolean }> = {
  encode(given, { isReliable }) {
    const write = isReliable ? writeChannelMessage : writeChannelFrame;
    return Buffer.concat(given.map(({ end, text }) => write({ channel: end, bytes: Buffer.from(text) })));
  },
  decode: (bytes, { isReliable }) =>
    (isReliable ? [readChannelMessage(bytes)!] : readChannelFrame(bytes)!).map((parcel) => {
      return { end: parcel.channel, text: Buffer.from(parcel.bytes).toString() };
    }),
};

export const random: Codec<number> = {
  encode(seed) {
    const generator = new Random(seed);
    return new Uint8Array(new Uint32Array(4).map(() => generator.next() * 2 ** 32).buffer);
  },
  decode: (bytes) => Array.from(new Uint32Array(Uint8Array.from(bytes).buffer), (word) => word / 2 ** 32),
};

export const datagrams: Codec<Datagram> = {
  encode(given) {
    const ring = new InputRing(layout, 256);
    const [newest, older] = given.runs.map(({ newestTick, inputs }) => {
      ticksOf(newestTick, inputs.length).forEach((tick, i) => ring.put(tick, lanesOf(layout.input, inputs[i])));
      return { newestTick, count: inputs.length };
    });
    const acks = given.acks.map((ack) => ack ?? undefined);
    return new rollback.DatagramCodec(layout).write({ ...given, acks, runs: [newest, older] }, ring, 0);
  },
  decode(bytes) {
    const codec = new rollback.DatagramCodec(layout);
    const datagram = codec.read(bytes);
    const ring = codec.received;
    const runs = datagram.runs.map(({ newestTick, count }, slot) => {
      const inputs = ticksOf(newestTick, count).map((tick) => layout.input.load(ring.lanes, ring.at(tick, slot)));
      return { newestTick, inputs };
    });
    return { ...datagram, runs };
  },
};

/** From tick 0. */
function framesOf({ seed, settings, rows }: Match): rollback.Frame[] {
  const frames = [new rollback.Frame(layout).start(settings, seed)];
  for (const inputs of rows) {
    const row = rollback.newRow(layout);
    for (const seat of SEATS.filter((seat) => inputs[seat])) {
      row[0] |= 1 << seat;
      row.set(lanesOf(layout.input, inputs[seat]), rollback.inputAt(layout, seat));
    }
    const frame = new rollback.Frame(layout);
    frame.step(frames.at(-1)!, row);
    frames.push(frame);
  }
  return frames;
}

export const snapshots: Codec<Match, void> = {
  encode: (match) => rollback.encodeSnapshot(layout, { seed: match.seed, frame: framesOf(match).at(-1)! }),
  decode(bytes) {
    const { seed, frame } = rollback.decodeSnapshot(layout, bytes);
    const { tick, finishTick, checksum } = frame;
    const generator = Array.from(frame.lanes.subarray(0, 4), (word) => word >>> 0);
    return { seed, tick, generator, finishTick, checksum, state: frame.loadState() };
  },
};

export const recordings: Codec<Match> = {
  encode(match) {
    const keyframe = snapshots.encode({ ...match, rows: [] });
    const rows = rollback.encodeRows(layout, framesOf(match).slice(1));
    return rollback.encodeRoomChunk({ seed: match.seed, afterTick: 0, keyframe, rows });
  },
  decode(bytes) {
    const { seed, afterTick, keyframe, rows } = rollback.decodeRoomChunk(bytes);
    const ticks = rollback.decodeRows(layout, rows).map(({ row, checksum }) => {
      const inputOf = (seat: number): unknown => layout.input.load(row, rollback.inputAt(layout, seat));
      return { inputs: SEATS.map((seat) => (row[0] & (1 << seat) ? inputOf(seat) : null)), checksum };
    });
    return { seed, afterTick, keyframe: snapshots.decode(keyframe), rows: ticks };
  },
};
