// Fraynet's own writers and readers of the world's messages, between bytes and the JSON of the test vectors.
import * as wire from '@fraynet/replication';
import { EVERY_FIELD, everyFieldGame } from '@fraynet/samples';
import { BitReader, BitWriter, lanesOfJson, layoutOf, type Detail, type Field, type KindLayout } from '@fraynet/schema';
import {
  isBetweenEnds,
  readClientRequest,
  readNotice,
  writeClientRequest,
  writeNotice,
  type ClientSchema,
} from '@fraynet/transport';

export interface Codec<Given = never, Context = never> {
  encode(given: Given, context: Context): Uint8Array;
  decode(bytes: Uint8Array, context: Context): unknown;
}

type Components = Record<string, unknown>;
type Item =
  | ({ type: 'own'; components: Components } & wire.InputFeedback)
  | { type: 'record'; form: string; handle: number; id: number; kind: string; components: Components }
  | { type: 'despawn'; handle: number }
  | { type: 'event'; name: string; tick: number; data: unknown };
type Timed = { nearTick: number };

const layout = layoutOf(everyFieldGame);
const FORMS = ['promoted', 'near', 'mid', 'far'];
const readerOf = (bytes: Uint8Array): BitReader => new BitReader().reset(bytes);

export function lanesOf(field: Field | undefined, json: unknown): Int32Array {
  // Some cases are out of range on purpose, to show where a value stops.
  return lanesOfJson(field, json, '', ({ path, problem }) => {
    if (problem === undefined) throw new Error(`${JSON.stringify(json)} has no field ${path}`);
  });
}

function written(write: (out: BitWriter) => void): Uint8Array {
  const out = new BitWriter();
  write(out);
  return out.toBytes();
}

function maskOf(kind: KindLayout, components: Components): number {
  return kind.components.reduce((mask, { name, index }) => mask | (Number(name in components) << index), 0);
}

export function componentsOf(kind: KindLayout, mask: number, lanes: Int32Array): Components {
  const given = kind.components.filter(({ index }) => mask & (1 << index));
  return Object.fromEntries(given.map(({ name, struct, at }) => [name, struct.load(lanes, at)]));
}

function writeItem(writer: wire.BatchItemWriter, batchTick: number, item: Item): number {
  if (item.type === 'despawn') return writer.despawn(item.handle);
  if (item.type === 'event') {
    const event = layout.events.named(item.name);
    return writer.event(event, batchTick - item.tick, lanesOf(event.payload.field, item.data));
  }
  const kind = item.type === 'own' ? layout.player : layout.kinds.named(item.kind);
  const [mask, lanes] = [maskOf(kind, item.components), lanesOf(kind.struct, item.components)];
  if (item.type === 'own') return writer.own(item, mask, lanes, 0);
  const form = FORMS.indexOf(item.form) as wire.RecordForm;
  return writer.record(form, item.handle, item.id, kind, mask | (item.id ? wire.BINDING : 0), lanes, 0);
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

export const batches: Codec<{ tick: number; view: number; handleBits: number; origin: object; items: Item[] }, Timed> =
  {
    encode({ tick, view, handleBits, origin, items }) {
      const writer = Object.assign(new wire.BatchItemWriter(layout), { handleBits });
      const take = (length: number): Uint8Array => writer.bytes.slice(0, length);
      const header = take(writer.header(tick, view, lanesOf(layout.player.struct, { body: { position: origin } }), 0));
      return Buffer.concat([header, ...items.map((item) => take(writeItem(writer, tick, item)))]);
    },
    decode(bytes, { nearTick }) {
      const reader = new wire.BatchReader(layout);
      const items: object[] = [];
      const visitor: wire.BatchVisitor = {
        own: (feedback, mask, lanes) =>
          items.push({ type: 'own', ...feedback, components: componentsOf(layout.player, mask, lanes) }),
        record: (detail, handle, id, kind, mask, lanes) =>
          items.push({
            type: 'record',
            detail,
            handle,
            id,
            kind: kind.name,
            components: componentsOf(kind, mask, lanes),
          }),
        despawn: (handle) => items.push({ type: 'despawn', handle }),
        event: ({ name }, tick, data) => items.push({ type: 'event', name, tick, data }),
      };
      reader.open(bytes, 0, bytes.length, nearTick);
      while (reader.next(visitor));
      return { tick: reader.tick, view: reader.view, items };
    },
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
