import { isRecord, MalformedError, shown } from '@fraynet/schema';
import { MAX_SEATS, MAX_TICK } from './definition.ts';

export interface Finish {
  readonly tick: number;
  readonly checksum: number;
}

export interface Desync {
  readonly tick: number;
  /** Whose state differs from the reporter's. */
  readonly seat: number;
}

/** All that a peer has to tell the referee. Each report replaces the one before, so one may be lost or repeated. */
export interface Report {
  readonly seed: number;
  readonly since: number;
  readonly epoch: number;
  readonly hasState: boolean;
  /** The seats that it accuses. */
  readonly late: readonly number[];
  /** While the roster changes: the complete tick, past which it confirms nothing more in this epoch. */
  readonly vote: number | null;
  /** The record's `supplier`, if that has left it without the state for too long. */
  readonly starvedBy: number | null;
  readonly finish: Finish | null;
  readonly desync: Desync | null;
}

function refuse(what: string, wanted: string, value: unknown): never {
  throw new MalformedError(`${what} must be ${wanted}, not ${shown(value)}`);
}

function whole(what: string, value: unknown, max = MAX_TICK): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= max) return value;
  return refuse(`a report's ${what}`, `a whole number from 0 to ${max}`, value);
}

function record(what: string, value: unknown): Readonly<Record<string, unknown>> {
  return isRecord(value) ? value : refuse(what, 'an object', value);
}

/** Copies what it knows, and no more. Throws `MalformedError`. */
export function parseReport(json: unknown): Report {
  const { seed, since, epoch, hasState, late, vote, starvedBy, ...rest } = record('a report', json);
  if (typeof hasState !== 'boolean') refuse("a report's hasState", 'true or false', hasState);
  if (!Array.isArray(late) || late.length > MAX_SEATS) refuse("a report's late", `up to ${MAX_SEATS} seats`, late);
  const finish = rest.finish === null ? null : record("a report's finish", rest.finish);
  const desync = rest.desync === null ? null : record("a report's desync", rest.desync);
  return {
    seed: whole('seed', seed, 2 ** 32 - 1),
    since: whole('since', since),
    epoch: whole('epoch', epoch),
    hasState,
    late: late.map((seat) => whole('late seat', seat, MAX_SEATS - 1)),
    vote: vote === null ? null : whole('vote', vote),
    starvedBy: starvedBy === null ? null : whole('starvedBy', starvedBy),
    finish: finish && {
      tick: whole('finish.tick', finish.tick),
      checksum: whole('finish.checksum', finish.checksum, 2 ** 32 - 1),
    },
    desync: desync && {
      tick: whole('desync.tick', desync.tick),
      seat: whole('desync.seat', desync.seat, MAX_SEATS - 1),
    },
  };
}
