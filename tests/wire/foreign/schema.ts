// This folder is a client as a stranger would write it, from docs/wire.md and docs/wire-lobby.md. It shares no code
// with Fraynet, so change it only to follow those pages. This file has what it reads of `fraynet schema --json`.

export interface NumberType {
  type: 'integer' | 'float';
  numerator: number;
  denominator: number;
  zero: number;
  minLane: number;
  maxLane: number;
  codes: { ratio: number; low: number; bits: number }[];
}

export type Type =
  | NumberType
  | { type: 'angle' | 'quaternion'; bits: number[] }
  | { type: 'direction2' | 'bool' | 'press' | 'wide' | 'entity' }
  | { type: 'enum'; names: string[] }
  | { type: 'bytes' | 'string'; max: number }
  | { type: 'array'; min: number; max: number; item: Type }
  | { type: 'struct'; members: Member[] };

export type Member = Type & { name: string };

export interface Named {
  name: string;
  fields: Member[];
}

export interface Kind {
  name: string;
  components: Named[];
  counts: number[];
  tiers: { pairMask: number }[];
}

export interface Schema {
  wireVersion: number;
  hash: string;
  mapCode: number;
  tickHz: number;
  kinds: Kind[];
  input: { fields: Member[] };
  commands: (Named & { result: Type | null })[];
  events: Named[];
}

/** What the game gives to `defineMap`, which the schema does not hold. */
export interface Ground {
  heights: number[];
  columns: number;
  sizeM: { x: number; z: number };
  centre: { x: number; y: number; z: number };
}

export interface Rollback {
  state: Member[];
  input: Member[];
}
