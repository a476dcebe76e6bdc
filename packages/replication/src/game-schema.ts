// What `fraynet schema --json` prints of a game; see docs/wire.md. A name here may be added, but never changed.
import {
  Detail,
  fieldSchema,
  memberSchemas,
  type FieldSchema,
  type GameLayout,
  type KindLayout,
  type MemberSchema,
} from '@fraynet/schema';
import { pairMaskOf } from './batch/format.ts';
import { InputCodec } from './input-history.ts';
import { WIRE_VERSION } from './session-messages.ts';

const FORMAT = 1;
const TIER_DETAILS = [Detail.near, Detail.mid, Detail.far] as const;

export interface Declared {
  readonly name: string;
  readonly fields: readonly MemberSchema[];
}

export interface KindSchema {
  readonly name: string;
  readonly predicted: boolean;
  readonly components: readonly (Declared & { readonly interpolate: boolean })[];
  /** By detail: how many of the first components it has. */
  readonly counts: readonly number[];
  /** For the near, mid and far tiers. */
  readonly tiers: readonly { readonly pairMask: number }[];
}

export interface GameSchema {
  readonly format: number;
  readonly wireVersion: number;
  readonly hash: string;
  readonly mapCode: number;
  readonly tickHz: number;
  readonly sendHz: number;
  readonly tiers: readonly { readonly radiusM: number; readonly everySends: number }[];
  readonly kinds: readonly KindSchema[];
  readonly input: { readonly maxCount: number; readonly fields: readonly MemberSchema[] };
  readonly commands: readonly (Declared & { ordered: boolean; perSecond: number; result: FieldSchema | null })[];
  readonly events: readonly (Declared & { reliable: boolean; ordered: boolean; predicted: boolean })[];
}

export function gameSchema(layout: GameLayout): GameSchema {
  const { hash, mapCode, tickHz, sendHz, interest } = layout;
  return {
    format: FORMAT,
    wireVersion: WIRE_VERSION,
    hash,
    mapCode,
    tickHz,
    sendHz,
    tiers: [interest.near, interest.mid, interest.far].map(({ radiusM, everySends }) => ({ radiusM, everySends })),
    kinds: layout.kinds.list.map(kindSchema),
    input: { maxCount: new InputCodec(layout).maxCount, fields: memberSchemas(layout.input) },
    commands: layout.commands.list.map(({ name, ordered, perSecond, payload, result }) => {
      const fields = memberSchemas(payload.field);
      return { name, ordered, perSecond, fields, result: result.field ? fieldSchema(result.field) : null };
    }),
    events: layout.events.list.map(({ name, reliable, ordered, predicted, payload }) => {
      return { name, reliable, ordered, predicted, fields: memberSchemas(payload.field) };
    }),
  };
}

/** What stays on the server is left out, since the schema ships with clients. */
function kindSchema(kind: KindLayout): KindSchema {
  const sent = kind.components.slice(0, kind.countAt[Detail.owner]);
  return {
    name: kind.name,
    predicted: kind.isPredicted,
    components: sent.map(({ name, interpolate, struct }) => ({ name, interpolate, fields: memberSchemas(struct) })),
    counts: kind.countAt,
    tiers: TIER_DETAILS.map((detail) => ({ pairMask: pairMaskOf(kind, detail) })),
  };
}
