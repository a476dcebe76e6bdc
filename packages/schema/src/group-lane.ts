import type { Component } from './declarations.ts';
import { DefinitionError, shown } from './errors.ts';
import { NumberField } from './fields/number.ts';
import type { StructField } from './fields/struct.ts';

/** A set of groups is a bit mask, whose top bit is everyone's. */
export const MAX_GROUP = 30;

/** Where the field that a component's `onlyFor` names is among its lanes. That lane is the group itself. */
export function groupLaneOf(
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
