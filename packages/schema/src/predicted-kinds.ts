import { BitWriter } from './bits.ts';
import { isRecord } from './checks.ts';
import { component } from './declarations.ts';
import { Detail } from './detail.ts';
import { DefinitionError, shown } from './errors.ts';
import type { StructField } from './fields/struct.ts';
import type { GameOptions } from './game-options.ts';
import type { GameSpec } from './game-spec.ts';
import { KindLayout, type ComponentLayout } from './kind-layout.ts';

/** Of a predicted player: it carries the last input to the clients that are to repeat it. */
export const INPUT_COMPONENT = 'input';

/** Lays out a game's kinds, and checks that those which clients are to predict can be. */
export function kindsOf({ entities, input, predict = [] }: GameOptions<GameSpec>): KindLayout[] {
  if (!Array.isArray(predict)) throw new DefinitionError(`predict must be an array of kinds, not ${shown(predict)}`);
  const names = Object.keys(entities);
  for (const name of predict as unknown[]) {
    if (!names.some((known) => known === name))
      throw new DefinitionError(`predict names ${shown(name)}, which is not one of the kinds ${names.join(', ')}`);
  }
  return Object.entries(entities).map(([name, parts], index) => {
    if (!predict.includes(name)) return new KindLayout(name, index, parts, false);
    if (name !== 'player' || !isRecord(parts)) return checked(new KindLayout(name, index, parts, true));
    if (INPUT_COMPONENT in parts)
      throw new DefinitionError('entities.player.input: a predicted player has its own input; rename it');
    return checked(new KindLayout(name, index, { ...parts, [INPUT_COMPONENT]: component(input) }, true));
  });
}

/** The lanes of the input's fields that `privateInput` names, in order. */
export function privateLanesOf({ members }: StructField, names: unknown): number[] {
  if (!Array.isArray(names))
    throw new DefinitionError(`privateInput must be an array of the input's field names, not ${shown(names)}`);
  const known = members.map(({ name }) => name);
  for (const name of names as unknown[]) {
    if (!known.some((field) => field === name))
      throw new DefinitionError(
        `privateInput names ${shown(name)}, which is not one of the fields ${known.join(', ')}`,
      );
  }
  return members
    .filter(({ name }) => names.includes(name))
    .flatMap(({ at, field }) => Array.from({ length: field.laneCount }, (_, lane) => at + lane));
}

function checked(kind: KindLayout): KindLayout {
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

function bitsAt({ struct }: ComponentLayout, detail: Detail): number {
  const out = new BitWriter();
  const zeros = new Int32Array(struct.laneCount);
  for (let copies = 0; copies < 8; copies++) struct.write(out, zeros, 0, detail);
  return out.finish();
}
