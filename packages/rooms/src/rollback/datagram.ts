// What a peer sends to all the others, in bits. Numbers with no width are varuints.
//
//   | seed (32) | since | epoch | tick | tick - complete | for each of 8 seats: plays (1), if so its ack - complete |
//   | checksums: the newest | checksums: a probe | inputs: the newest | inputs: older ones |
//
//   checksums   | count (5) | if any: first tick, and each checksum (32) |
//   inputs      | count (8) | if any: newest tick, and the inputs as `InputCodec` writes a run |
import { InputCodec, InputRing } from '@fraynet/replication';
import { BitReader, BitWriter, MalformedError } from '@fraynet/schema';
import { MAX_SEATS } from '../limits.ts';
import type { RollbackLayout } from './definition.ts';
import { readWholeTick } from './frame.ts';

const MAX_DATAGRAM_BYTES = 900;
export const MAX_PROBE_TICKS = 16;
/** Two runs of inputs of this size leave room for the longest header and probe. */
const RUN_BITS = 384 * 8;
const MAX_RUN_TICKS = 255;

export interface ChecksumRun {
  readonly firstTick: number;
  readonly checksums: readonly number[];
}

export interface InputRun {
  readonly newestTick: number;
  readonly count: number;
}

export interface Datagram {
  /** The match's seed, which tells it from the room's other matches. */
  readonly seed: number;
  /** The epoch that admitted the sender, which tells it from earlier holders of its seat. */
  readonly since: number;
  readonly epoch: number;
  /** The sender's predicted tick. */
  readonly tick: number;
  /** Up to this tick the sender has the inputs of everyone in its epoch. */
  readonly completeTick: number;
  /** For each seat, the tick up to which the sender has its inputs. */
  readonly acks: readonly (number | undefined)[];
  readonly newest: ChecksumRun;
  readonly probe: ChecksumRun;
  readonly runs: readonly [InputRun, InputRun];
}

export class DatagramCodec {
  readonly maxRunTicks: number;
  /** The inputs of the last datagram that was read, with one ring for each of its two runs. */
  readonly received: InputRing;
  readonly inputs: InputCodec;
  readonly #out = new BitWriter();
  readonly #in = new BitReader();

  constructor(layout: RollbackLayout) {
    this.maxRunTicks = Math.min(MAX_RUN_TICKS, Math.floor(RUN_BITS / layout.inputBits));
    this.received = new InputRing(layout, MAX_RUN_TICKS, 2);
    this.inputs = new InputCodec(layout);
  }

  write(datagram: Datagram, ring: InputRing, seat: number): Uint8Array {
    const { seed, since, epoch, tick, completeTick, acks } = datagram;
    const out = this.#out.reset();
    out.bits(seed, 32);
    for (const number of [since, epoch, tick, tick - completeTick]) out.varuint(number);
    for (let other = 0; other < MAX_SEATS; other++) {
      const ack = acks.at(other);
      out.flag(ack !== undefined);
      if (ack !== undefined) out.varuint(ack - completeTick);
    }
    for (const { firstTick, checksums } of [datagram.newest, datagram.probe]) {
      out.bits(checksums.length, 5);
      if (checksums.length > 0) out.varuint(firstTick);
      for (const checksum of checksums) out.bits(checksum, 32);
    }
    for (const { newestTick, count } of datagram.runs) {
      out.bits(count, 8);
      if (count > 0) out.varuint(newestTick);
      this.inputs.writeRun(out, ring, newestTick, count, seat);
    }
    return out.toBytes();
  }

  /** Throws `MalformedError`. */
  read(bytes: Uint8Array): Datagram {
    if (bytes.length > MAX_DATAGRAM_BYTES) throw new MalformedError(`${bytes.length} bytes are too many`);
    const input = this.#in.reset(bytes);
    const [seed, since, epoch, tick] = [input.bits(32), input.varuint(), input.varuint(), readWholeTick(input)];
    const completeTick = tick - input.varuint();
    if (completeTick < 0) throw new MalformedError('the complete tick is below 0');
    const acks = [];
    for (let seat = 0; seat < MAX_SEATS; seat++)
      acks.push(input.flag() ? completeTick + readWholeTick(input) : undefined);
    const [newest, probe] = [this.#readChecksums(), this.#readChecksums()];
    const runs = [this.#readInputs(0), this.#readInputs(1)] as const;
    input.end();
    return { seed, since, epoch, tick, completeTick, acks, newest, probe, runs };
  }

  #readChecksums(): ChecksumRun {
    const count = this.#in.upTo(MAX_PROBE_TICKS);
    const firstTick = count > 0 ? readWholeTick(this.#in) : 0;
    const checksums = [];
    while (checksums.length < count) checksums.push(this.#in.bits(32));
    return { firstTick, checksums };
  }

  #readInputs(run: number): InputRun {
    const count = this.#in.bits(8);
    const newestTick = count > 0 ? readWholeTick(this.#in) : 0;
    this.inputs.readRun(this.#in, this.received, newestTick, count, run);
    return { newestTick, count };
  }
}
