import { isRecord } from '@fraynet/schema';
import { MisfitError, withoutIndexes } from './misfits.ts';

/** Past these, further ones are only counted. */
const MAX_FIELDS = 1024;
const MAX_EXAMPLES = 5;

export interface Tally {
  seen: number;
  /** Those that had yet to have a migration, and that fit. */
  migrated: number;
  unfit: number;
}

export interface Problem {
  count: number;
  readonly remedy: string;
  readonly examples: { readonly owner: string; readonly reason: string; readonly value: string }[];
}

interface Stored {
  readonly components: unknown;
  readonly timers: readonly { readonly name: string; readonly data: unknown }[];
}

/** What `fraynet migrate` has found. Its size does not grow with the store's. */
export class MigrationReport {
  readonly players: Tally = { seen: 0, migrated: 0, unfit: 0 };
  readonly regions: Tally = { seen: 0, migrated: 0, unfit: 0 };
  /** By what happens to which field: in how many players and entities. */
  readonly changes = new Map<string, number>();
  /** By the path that the game lacks: how often it was met. */
  readonly carried = new Map<string, number>();
  /** By field. */
  readonly problems = new Map<string, Problem>();
  /** What was left for a zone to do, in words. */
  readonly notes = new Set<string>();

  noteCarried(path: string): void {
    count(this.carried, path);
  }

  noteChange(kinds: readonly [before: string, after?: string], before: Stored, after: Stored | undefined): void {
    const [was, is] = [leavesOf(kinds[0], before), leavesOf(kinds[1] ?? '', after)];
    const changes = new Set<string>();
    for (const [path, value] of was)
      if (!is.has(path)) changes.add(`${withoutIndexes(path)} goes`);
      else if (is.get(path) !== value) changes.add(`${withoutIndexes(path)} changes`);
    for (const path of is.keys()) if (!was.has(path)) changes.add(`${withoutIndexes(path)} is set`);
    for (const change of changes) count(this.changes, change);
  }

  /** `place` names the region, or the account if the error does not. */
  noteProblem(error: Error, place: string): void {
    const { entity, account } = error instanceof MisfitError ? error.owner : {};
    const owner =
      entity === undefined
        ? place
        : `${account === undefined ? `entity ${entity}` : `account ${JSON.stringify(account)}`} in ${place}`;
    const damage = { field: 'damaged', message: error.message, value: '', remedy: 'put back a good copy' };
    for (const { field, message, value, remedy } of error instanceof MisfitError
      ? [error, ...error.others]
      : [damage]) {
      const path = withoutIndexes(field);
      const problem = this.problems.get(path) ?? { count: 0, remedy, examples: [] };
      if (this.problems.size < MAX_FIELDS) this.problems.set(path, problem);
      if (problem.count++ < MAX_EXAMPLES) problem.examples.push({ owner, reason: message, value });
    }
  }
}

function count(counts: Map<string, number>, key: string): void {
  if (counts.size < MAX_FIELDS || counts.has(key)) counts.set(key, (counts.get(key) ?? 0) + 1);
}

function leavesOf(kind: string, stored: Stored | undefined): Map<string, unknown> {
  const leaves = new Map<string, unknown>();
  const visit = (json: unknown, path: string): void => {
    const parts = Array.isArray(json) || isRecord(json) ? Object.entries(json) : [];
    if (parts.length === 0) leaves.set(path, typeof json === 'object' && json !== null ? 'empty' : json);
    for (const [name, part] of parts) visit(part, Array.isArray(json) ? `${path}[${name}]` : `${path}.${name}`);
  };
  if (stored) visit(stored.components, `entities.${kind}`);
  for (const { name, data } of stored?.timers ?? []) visit(data, `timers.${name}`);
  return leaves;
}
