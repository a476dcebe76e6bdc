import { Bits, nearest, round, width } from './bits.ts';
import { clamp, quantize, readLanes, readValue, struct, valueOf } from './fields.ts';
import type { Kind, NumberType, Schema } from './schema.ts';

export type Components = Record<string, unknown>;

export type Item =
  | { type: 'own'; tick: number; inputTick: number; slackMs: number; missedInputs: number; components: Components }
  | { type: 'record'; detail: number; handle: number; id: number; kind: string; components: Components }
  | { type: 'despawn'; handle: number }
  | { type: 'event'; name: string; tick: number; data: unknown };

export interface Batch {
  tick: number;
  view: number;
  items: Item[];
}

const axesOf = (kind: Kind): NumberType[] => (kind.components[0].fields[0] as { members: NumberType[] }).members;
export const playerOf = (schema: Schema): Kind => schema.kinds.find(({ name }) => name === 'player')!;

export function readBatch(schema: Schema, bytes: Uint8Array, nearTick: number): Batch {
  const bits = new Bits(bytes);
  const player = playerOf(schema);
  const tick = nearest(bits.take(24), 24, nearTick);
  const view = bits.take(8);
  const handleBits = bits.take(5);
  const origin = axesOf(player).map((axis) => readValue(bits, axis, 3));

  function position(kind: Kind, detail: number, windowBits: number[]): number[] {
    return axesOf(kind).flatMap((axis, i) => {
      if (!windowBits[i]) return readLanes(bits, axis, detail);
      const { ratio } = axis.codes[detail];
      const centre = round(quantize(axis, origin[i])[0] / ratio);
      return clamp(axis, nearest(bits.take(windowBits[i]), windowBits[i], centre) * ratio);
    });
  }

  function components(kind: Kind, mask: number, detail: number, windowBits: number[]): Components {
    const found: Components = {};
    for (const [index, { name, fields }] of kind.components.entries()) {
      if (!(mask & (1 << index))) continue;
      const lanes = fields.flatMap((field, at) =>
        index + at === 0 ? position(kind, detail, windowBits) : readLanes(bits, field, detail),
      );
      found[name] = valueOf(struct(fields), lanes);
    }
    return found;
  }

  function own(): Item {
    const [missedInputs, isTimed, isLate] = [bits.take(12), bits.flag(), bits.flag()];
    const [inputTick, slackMs] = isTimed ? [nearest(bits.take(10), 10, tick), bits.take(12) - 2047] : [0, 0];
    const head = { tick: tick - (isLate ? bits.varuint() : 0), inputTick, slackMs, missedInputs };
    return { type: 'own', ...head, components: components(player, bits.take(player.counts[0]), 0, []) };
  }

  function record(detail: number, hasWindow: boolean): Item {
    const handle = bits.take(handleBits);
    const kind = schema.kinds[bits.take(width(schema.kinds.length - 1))];
    const { pairMask, windowBits } = kind.tiers[detail - 1];
    const short = bits.flag() ? 1 : bits.flag() ? pairMask : undefined;
    const mask = short ?? bits.take(kind.counts[detail]);
    const id = short === undefined && bits.flag() ? bits.varuint() : 0;
    const found = components(kind, mask, detail, hasWindow ? windowBits : []);
    return { type: 'record', detail, handle, id, kind: kind.name, components: found };
  }

  function event(): Item {
    const { name, fields } = schema.events[bits.take(width(schema.events.length - 1))];
    return { type: 'event', name, tick: tick - bits.take(4), data: readValue(bits, struct(fields)) };
  }

  const others = [own, () => record(1, false), (): Item => ({ type: 'despawn', handle: bits.take(handleBits) }), event];
  const items: Item[] = [];
  while (bits.more()) {
    const detail = bits.take(2);
    items.push(detail > 0 ? record(detail, true) : others[bits.take(2)]());
  }
  return { tick, view, items };
}
