// Checks each kind of entity in a game's definition, and lays its components out in a row of lanes.
import { BitWriter } from '../bits.ts';
import { checkRecord, isRecord } from '../checks.ts';
import { DefinitionError, shown } from '../errors.ts';
import { AngleField } from '../fields/angle.ts';
import { Detail, DETAILS, type Reach } from '../fields/detail.ts';
import type { Lanes } from '../fields/field.ts';
import { NumberField } from '../fields/number.ts';
import { QuaternionField } from '../fields/quaternion.ts';
import { StructField, Vec3Field, type Axes, type Member } from '../fields/struct.ts';
import { component, type Component, type GameSpec } from '../game/declarations.ts';
import type { GameOptions } from '../game/game-options.ts';
import { viewMaker, type Row, type ViewMaker } from './live-view.ts';

/** A set of components is a bit mask, which leaves a bit for the record's own use. */
const MAX_COMPONENTS = 29;
/** What is sent of one entity must fit a datagram beside the batch's header. */
export const MAX_RECORD_BYTES = 880;
/** Properties of an entity on the server or the client. */
const RESERVED_NAMES = ['id', 'kind', 'alive', 'net'];
const SERVER_ONLY = -1;
/** The component that carries a predicted player's last input to the clients that predict it. */
export const INPUT_COMPONENT = 'input';
/** A set of groups is a bit mask, whose top bit is everyone's. */
export const MAX_GROUP = 30;

export interface ComponentLayout {
  readonly name: string;
  readonly index: number;
  /** Where its lanes start in the entity's row. */
  readonly at: number;
  readonly struct: StructField;
  /** The last detail that includes it, or -1 if it stays on the server. */
  readonly reach: number;
  readonly interpolate: boolean;
  /** Where its entity references are in the entity's row. */
  readonly references: readonly number[];
  /** Where the group that alone may read it is in the entity's row, if it has `onlyFor`. */
  readonly groupAt: number | undefined;
  readonly makeView: ViewMaker;
}

function reachOf(upTo: Reach): number {
  return upTo === 'server' ? SERVER_ONLY : Detail[upTo];
}

/**
 * Where each component of an entity kind lies in a row of lanes. The anchor, which is the component with the
 * position, comes first, with the position in lanes 0 to 2. The rest follow from the farthest reach to the
 * shortest, so the components of any detail are the first few.
 */
export class KindLayout {
  readonly name: string;
  readonly index: number;
  readonly components: readonly ComponentLayout[];
  /** The whole row, with a member for each component. */
  readonly struct: StructField;
  readonly axes: Axes;
  /** By detail: how many components it includes, and their mask. */
  readonly countAt: readonly number[];
  readonly maskAt: readonly number[];
  /** The lanes that ever leave the server come first, and number this many. */
  readonly sentLanes: number;
  /** The most that they take on the wire. */
  readonly maxBytes: number;
  readonly tieredMask: number;
  readonly referenceMask: number;
  /** The components that are only for a group. */
  readonly guardedMask: number;
  /** The components that not every viewer reads alike: those for a group, and those with references. */
  readonly censoredMask: number;
  /** Whether clients run it ahead while it is near. */
  readonly isPredicted: boolean;
  readonly #facing: Member | undefined;

  constructor(name: string, index: number, declared: Readonly<Record<string, Component>>, isPredicted = false) {
    const what = `entities.${name}`;
    this.name = name;
    this.index = index;
    this.isPredicted = isPredicted;
    const { ordered, position } = orderComponents(what, declared);
    const structs = ordered.map(([key, { fields }], i) => {
      return new StructField(`${what}.${key}`, fields, i === 0 ? ['position'] : []);
    });
    const keys = ordered.map(([key]) => key);
    this.struct = new StructField(what, Object.fromEntries(keys.map((key, i) => [key, structs[i]])), keys);
    const anchorReach = reachOf(ordered[0][1].upTo);
    this.components = ordered.map(([key, declaration], i) => {
      const { upTo, interpolate } = declaration;
      const { at } = this.struct.members[i];
      const groupLane = groupLaneOf(`${what}.${key}`, declaration, structs[i], i === 0);
      return {
        name: key,
        index: i,
        at,
        struct: structs[i],
        reach: Math.min(reachOf(upTo), anchorReach),
        interpolate,
        references: structs[i].lanesWith('reference').map((offset) => at + offset),
        groupAt: groupLane === undefined ? undefined : at + groupLane,
        makeView: viewMaker(structs[i], at, i, key),
      };
    });
    this.axes = position.axes;
    this.countAt = DETAILS.map((detail) => this.components.filter(({ reach }) => reach >= detail).length);
    this.maskAt = this.countAt.map((count) => (1 << count) - 1);
    const sent = this.components.slice(0, this.countAt[Detail.owner]);
    this.sentLanes = sent.reduce((sum, { struct }) => sum + struct.laneCount, 0);
    this.tieredMask = maskOf(sent.filter(({ struct }) => struct.isTiered));
    this.referenceMask = maskOf(sent.filter(({ references }) => references.length > 0));
    this.guardedMask = maskOf(sent.filter(({ groupAt }) => groupAt !== undefined));
    this.censoredMask = this.referenceMask | this.guardedMask;
    this.#facing = structs[0].members.find(
      ({ name: key, field }) =>
        (key === 'yaw' && field instanceof AngleField) || (key === 'rotation' && field instanceof QuaternionField),
    );

    this.maxBytes = Math.ceil(sent.reduce((sum, { struct }) => sum + struct.maxBits, 0) / 8);
    if (this.maxBytes > MAX_RECORD_BYTES) {
      throw new DefinitionError(
        `${what} can need ${this.maxBytes} bytes, and at most ${MAX_RECORD_BYTES} fit a datagram; ` +
          `keep large data in a component with upTo: 'server', and send it as a reliable event`,
      );
    }
  }

  /** Where the entity faces, in radians from +z toward +x, or NaN if its anchor has no `yaw` or `rotation`. */
  yaw(lanes: Lanes, base: number): number {
    const field = this.#facing?.field;
    const at = base + (this.#facing?.at ?? 0);
    if (field instanceof AngleField) return field.load(lanes, at);
    if (!(field instanceof QuaternionField)) return NaN;
    const x = field.loadPart(0, lanes, at);
    const y = field.loadPart(1, lanes, at);
    const z = field.loadPart(2, lanes, at);
    const w = field.loadPart(3, lanes, at);
    return Math.atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y));
  }

  /** A live view of each of the first `count` components of `row`, by name. */
  views(row: Row, count: number): Record<string, object> {
    const views: Record<string, object> = {};
    for (let i = 0; i < count; i++) views[this.components[i].name] = this.components[i].makeView(row);
    return views;
  }

  describe(): unknown {
    const sent = this.components.slice(0, this.countAt[Detail.owner]);
    return [this.name, this.isPredicted, sent.map(({ name, reach, struct }) => [name, reach, struct.describe()])];
  }
}

function maskOf(components: readonly ComponentLayout[]): number {
  return components.reduce((mask, { index }) => mask | (1 << index), 0);
}

function orderComponents(
  what: string,
  declared: Readonly<Record<string, Component>>,
): { ordered: [string, Component][]; position: Vec3Field } {
  checkRecord(what, declared);
  const entries = Object.entries(declared);
  for (const [key, value] of entries as [string, unknown][]) {
    if (!isRecord(value) || value.declares !== 'component') {
      throw new DefinitionError(`${what}.${key} must be made by component(), not ${shown(value)}`);
    }
    checkRecord(`${what}.${key}`, value.fields);
    if (RESERVED_NAMES.includes(key))
      throw new DefinitionError(`${what}.${key}: every entity has its own ${key}; rename it`);
  }
  if (entries.length > MAX_COMPONENTS) {
    throw new DefinitionError(`${what} has ${entries.length} components; the most is ${MAX_COMPONENTS}`);
  }
  const anchors = entries.filter(([, { fields }]) => fields.position instanceof Vec3Field);
  const position = anchors.at(0)?.[1].fields.position;
  if (anchors.length > 1 || !(position instanceof Vec3Field)) {
    throw new DefinitionError(
      `${what} needs exactly one component with a q.vec3 named position, and has ${anchors.length}`,
    );
  }
  const others = entries.filter((entry) => entry !== anchors[0]);
  others.sort(([, a], [, b]) => reachOf(b.upTo) - reachOf(a.upTo));
  return { ordered: [anchors[0], ...others], position };
}

/** Where the field that a component's `onlyFor` names is among its lanes. That lane is the group itself. */
function groupLaneOf(
  what: string,
  { onlyFor, upTo }: Component,
  struct: StructField,
  isAnchor: boolean,
): number | undefined {
  if (onlyFor === undefined) return undefined;
  if (isAnchor) throw new DefinitionError(`${what} has the position, so it cannot have onlyFor; use hide`);
  if (upTo === 'owner' || upTo === 'server') throw new DefinitionError(`${what}: onlyFor needs a tier as its upTo`);
  const member = struct.members.find(({ name }) => name === onlyFor);
  if (member?.field instanceof NumberField && member.field.isUintUpTo(MAX_GROUP)) return member.at;
  throw new DefinitionError(`${what}: onlyFor must name a q.uint with a max up to ${MAX_GROUP}, not ${shown(onlyFor)}`);
}

/** Lays out a game's kinds, and checks that those which clients are to predict can be. */
export function kindsOf({ entities, input, predict = [] }: GameOptions<GameSpec>): KindLayout[] {
  checkNames('predict', predict, 'kinds', Object.keys(entities));
  return Object.entries(entities).map(([name, parts], index) => {
    if (!predict.includes(name)) return new KindLayout(name, index, parts, false);
    if (name !== 'player' || !isRecord(parts)) return checkPredictable(new KindLayout(name, index, parts, true));
    if (INPUT_COMPONENT in parts)
      throw new DefinitionError('entities.player.input: a predicted player has its own input; rename it');
    return checkPredictable(new KindLayout(name, index, { ...parts, [INPUT_COMPONENT]: component(input) }, true));
  });
}

/** The lanes of the input's fields that `privateInput` names, in order. */
export function privateLanesOf({ members }: StructField, names: unknown): number[] {
  const known = members.map(({ name }) => name);
  checkNames('privateInput', names, 'fields', known);
  return members
    .filter(({ name }) => names.includes(name))
    .flatMap(({ at, field }) => Array.from({ length: field.laneCount }, (_, lane) => at + lane));
}

function checkNames(what: string, names: unknown, sort: string, known: readonly unknown[]): asserts names is unknown[] {
  if (!Array.isArray(names)) throw new DefinitionError(`${what} must be an array of ${sort}, not ${shown(names)}`);
  for (const name of names as unknown[]) {
    if (!known.includes(name))
      throw new DefinitionError(`${what} names ${shown(name)}, which is not one of the ${sort} ${known.join(', ')}`);
  }
}

function checkPredictable(kind: KindLayout): KindLayout {
  const what = `entities.${kind.name}`;
  if (kind.countAt[Detail.near] === 0)
    throw new DefinitionError(`${what} is predicted, so its position must reach the near tier`);
  const coarse = kind.components
    .slice(0, kind.countAt[Detail.near])
    .find((part) => bitsAt(part, Detail.near) < bitsAt(part, Detail.owner));
  if (coarse)
    throw new DefinitionError(`${what} is predicted, so ${coarse.name} must be exact in the near tier; drop its near`);
  return kind;
}

/** Eight copies take as many bytes as one takes bits. */
function bitsAt({ struct }: ComponentLayout, detail: Detail): number {
  const out = new BitWriter();
  const zeros = new Int32Array(struct.laneCount);
  for (let copies = 0; copies < 8; copies++) struct.write(out, zeros, 0, detail);
  return out.finish();
}
