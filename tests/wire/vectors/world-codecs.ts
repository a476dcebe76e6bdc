// Fraynet's own writers and readers of the world's messages, between bytes and the JSON of the test vectors.
import * as wire from '@fraynet/replication';
import { lanesOf, readBatch, writeBatch, type GivenBatch, type Handles } from '@fraynet/replication/testing';
import { EVERY_FIELD, everyFieldGame } from '@fraynet/samples';
import { BitReader, BitWriter, layoutOf, type Detail, type GameLayout } from '@fraynet/schema';
import {
  isBetweenEnds,
  readClientRequest,
  readNotice,
  writeClientRequest,
  writeNotice,
  type ClientSchema,
} from '@fraynet/transport';
import { defineMap } from '@fraynet/world/map';

export interface Codec<Given = never, Context = never> {
  encode(given: Given, context: Context): Uint8Array;
  decode(bytes: Uint8Array, context: Context): unknown;
}

type MapOptions = Parameters<typeof defineMap>[0];
type Timed = { nearTick: number };

const layout = layoutOf(everyFieldGame);
const readerOf = (bytes: Uint8Array): BitReader => new BitReader().reset(bytes);

function written(write: (out: BitWriter) => void): Uint8Array {
  const out = new BitWriter();
  write(out);
  return out.toBytes();
}

/** The game's layout, on another ground if one is given. */
function layoutOn({ ground }: MapOptions): GameLayout {
  return ground ? Object.assign(Object.create(layout), { groundAt: defineMap({ ground }).groundAt }) : layout;
}

export const varuints: Codec<number> = {
  encode: (given) => written((out) => out.varuint(given)),
  decode: (bytes) => readerOf(bytes).varuint(),
};

export const fields: Codec<unknown, { field: keyof typeof EVERY_FIELD; detail: Detail }> = {
  encode: (given, { field, detail }) =>
    written((out) => EVERY_FIELD[field].write(out, lanesOf(EVERY_FIELD[field], given), 0, detail)),
  decode(bytes, { field, detail }) {
    const lanes = new Int32Array(EVERY_FIELD[field].laneCount);
    EVERY_FIELD[field].read(readerOf(bytes), lanes, 0, detail);
    return { lanes: [...lanes], value: EVERY_FIELD[field].load(lanes, 0) };
  },
};

export const batches: Codec<GivenBatch, Timed & MapOptions & { handles?: Handles }> = {
  encode: (given, context) => writeBatch(layoutOn(context), given, context.handles),
  decode: (bytes, context) => readBatch(layoutOn(context), bytes, context.nearTick, context.handles),
};

/** The ticks of a run of inputs, oldest first. */
export function ticksOf(newestTick: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => newestTick - count + 1 + i);
}

type Inputs = { received: number; newestTick: number; inputs: unknown[]; claim: wire.ViewClaim | null };

export const inputs: Codec<Inputs, Timed> = {
  encode({ received, newestTick, inputs: given, claim }) {
    const { inputs: ring } = new wire.InputMessage(layout);
    ticksOf(newestTick, given.length).forEach((tick, i) => ring.put(tick, lanesOf(layout.input, given[i])));
    const codec = new wire.InputCodec(layout);
    return written((out) => codec.write(out, received, ring, newestTick, given.length, 0, claim ?? undefined));
  },
  decode(bytes, { nearTick }) {
    const message = new wire.InputMessage(layout);
    new wire.InputCodec(layout).read(readerOf(bytes), nearTick, message);
    const { received, newestTick, count, inputs: ring, claim = null } = message;
    const values = ticksOf(newestTick, count).map((tick) => layout.input.load(ring.lanes, ring.at(tick)));
    return { received, newestTick, inputs: values, claim };
  },
};

type Command = { type: 'command'; sequence: number; followsBy: number; name: string; data: unknown };

export const fromClient: Codec<Command | ({ type: 'restart' } & wire.Restart) | ({ type: 'greeting' } & ClientSchema)> =
  {
    encode(given) {
      if (given.type === 'greeting') return writeClientRequest({ kind: 'greeting', schema: given });
      if (given.type === 'restart') return wire.restartMessage(given);
      const command = layout.commands.named(given.name);
      const data = command.payload.load(lanesOf(command.payload.field, given.data));
      return wire.withSequence(given.sequence, wire.commandBody(command, data, given.followsBy));
    },
    decode(bytes) {
      const request = isBetweenEnds(bytes) ? readClientRequest(bytes) : undefined;
      if (request?.kind === 'greeting') return { type: 'greeting', ...request.schema };
      const input = readerOf(bytes);
      const sequence = wire.readSequence(input);
      if (sequence === undefined) return { type: 'restart', ...wire.readRestart(input) };
      const followsBy = input.varuint();
      const { command, data } = wire.readCommand(input, layout);
      return { type: 'command', sequence, followsBy, name: command.name, data };
    },
  };

type ZoneMessage =
  | { type: 'mismatch'; detail: string }
  | ({ type: 'sync' } & wire.Sync)
  | { type: 'reply'; sequence: number; command: number; status: wire.ReplyStatus; result?: unknown }
  | { type: 'event'; sequence: number; name: string; tick: number; data: unknown };

export const toClient: Codec<ZoneMessage, Timed & { command: string }> = {
  encode(given, context) {
    if (given.type === 'mismatch') return writeNotice({ kind: 'mismatch', detail: given.detail });
    if (given.type === 'sync') return wire.syncMessage(layout, given);
    if (given.type === 'event') {
      const event = layout.events.named(given.name);
      return wire.withSequence(
        given.sequence,
        wire.eventBody(event, given.tick, lanesOf(event.payload.field, given.data)),
      );
    }
    if (given.status !== 'ok') return wire.withSequence(given.sequence, wire.refusalBody(given.command, given.status));
    const command = layout.commands.named(context.command);
    const result = lanesOf(command.result.field, given.result);
    return wire.withSequence(given.sequence, wire.replyBody(given.command, command, result));
  },
  decode(bytes, { nearTick, command }) {
    const notice = readNotice(bytes);
    if (notice?.kind === 'mismatch') return { type: 'mismatch', detail: notice.detail };
    const input = readerOf(bytes);
    const sequence = wire.readSequence(input);
    if (sequence === undefined) return { type: 'sync', ...(wire.readSync(input, layout) as wire.Sync) };
    const message = wire.readZoneMessage(input, layout, nearTick);
    if (message.type === 'event')
      return { type: 'event', sequence, name: message.event.name, tick: message.tick, data: message.data };
    const result = message.status === 'ok' ? layout.commands.named(command).result.read(input) : undefined;
    return { ...message, sequence, result };
  },
};
