// Arrivals, to and from their form in replay.proto.
import { bytesOf, lanesOf, LinkRowsWriter, MalformedRowsError, readLinkRows } from '@fraynet/bus';
import type { RecordedArrival } from '@fraynet/replay';
import { isRecord, MalformedError } from '@fraynet/schema';
import type { DisconnectReason } from '@fraynet/transport';
import { isLedger, type Ledger } from '../region/effects/ledger.ts';
import { StoredResult, UnfitOutcome, unfitResult, type Tasks } from '../region/effects/tasks.ts';
import type { Arrival } from '../region/ports.ts';
import { isAllowances } from '../region/sessions/sessions.ts';
import {
  isMigrationNumber,
  isSavedTimers,
  NEVER_SAVED,
  parseJson,
  type SavedPlayer,
} from '../region/stored/plain-entity.ts';

/** Call before the arrival's tick. */
export function recordedArrival(arrival: Arrival, tasks: Tasks): RecordedArrival {
  switch (arrival.type) {
    case 'join': {
      const { login, file, ledger, allowances, isNew } = arrival.start;
      const saved = {
        ...recordedSave(arrival.saved),
        ledger: JSON.stringify(ledger),
        allowances: JSON.stringify(allowances),
      };
      return { entity: 0, join: { ...login, stay: file.stay, era: 0, ...saved, isNew, isLost: arrival.isLost } };
    }
    case 'attach':
      return { entity: arrival.entity, attach: arrival.have };
    case 'message':
      return { entity: arrival.entity, message: arrival.bytes };
    case 'leave': {
      const { reason, detail, banSeconds = 0 } = arrival.ending;
      return { entity: arrival.entity, leave: { reason, detail, banSeconds } };
    }
    case 'saved':
      return { entity: arrival.entity, saved: arrival.ticket };
    case 'stored':
      return { entity: 0, stored: arrival.tick };
    case 'migrate':
      return { entity: 0, migrate: arrival.last };
    case 'conditions':
      return { entity: 0, conditions: arrival.conditions };
    case 'whereabouts': {
      const { account, region = -1, saved } = arrival.whereabouts;
      return { entity: 0, whereabouts: { account, region: region + 1, ...recordedSave(saved) } };
    }
    case 'counterpart': {
      const { account, loginEpoch: stay, isOnline, ledger } = arrival.counterpart;
      return { entity: arrival.entity, counterpart: { account, stay, isOnline, ledger: JSON.stringify(ledger) } };
    }
    case 'task':
      return { entity: 0, task: recordedTask(arrival, tasks) };
    case 'links':
      return { entity: 0, links: recordedLinks(arrival.rows) };
    case 'region-message': {
      const { entity, hops, account, tick: mailTick, effect, reliableEvent, taskDone, migration } = arrival.message;
      return { entity, hops, account, mailTick, effect, letter: reliableEvent, taskDone, migration };
    }
  }
}

/** Throws `MalformedError` or `MalformedRowsError`. */
export function playedArrival(recorded: RecordedArrival): Arrival {
  const { entity, join, attach, message, leave, saved, counterpart, task, links, stored, conditions, whereabouts } =
    recorded;
  if (join) {
    const { account, session, generation, data, stay, isNew, isLost } = join;
    const given = parseJson(join.allowances);
    const allowances = isAllowances(given) ? given : {};
    // The simulation does not read the serial, which belongs to the store.
    const saved = { file: { stay, serial: 0 }, ledger: ledgerOf(join.ledger), allowances, isNew };
    const start = { login: { account, session, generation, data }, ...saved };
    return { type: 'join', start, saved: playedSave(join), isLost };
  }
  if (typeof attach === 'number') return { type: 'attach', entity, have: attach };
  if (message) return { type: 'message', entity, bytes: message };
  if (leave) {
    const { reason, detail, banSeconds } = leave;
    return { type: 'leave', entity, ending: { reason: reason as DisconnectReason, detail, banSeconds } };
  }
  if (typeof saved === 'number') return { type: 'saved', entity, ticket: saved };
  if (typeof stored === 'number') return { type: 'stored', tick: stored };
  if (typeof recorded.migrate === 'number') return { type: 'migrate', last: recorded.migrate };
  if (conditions) return { type: 'conditions', conditions };
  if (whereabouts) {
    const { account, region } = whereabouts;
    const place = { account, region: region === 0 ? undefined : region - 1 };
    return { type: 'whereabouts', whereabouts: { ...place, saved: playedSave(whereabouts) } };
  }
  if (counterpart) {
    const { account, stay: loginEpoch, isOnline, ledger } = counterpart;
    return { type: 'counterpart', entity, counterpart: { account, loginEpoch, isOnline, ledger: ledgerOf(ledger) } };
  }
  if (task) {
    const { id, ok, lanes, error, unfit } = task;
    const value = unfit ? new UnfitOutcome(unfit) : new StoredResult(lanesOf(lanes));
    return { type: 'task', id, outcome: ok ? { ok, value } : { ok, error } };
  }
  if (links) {
    const rows = new LinkRowsWriter();
    links.entities.forEach((id, i) => rows.add(id, links.rttsMs[i], links.jittersMs[i]));
    return { type: 'links', rows: rows.take() };
  }
  const { hops = 0, account, mailTick: tick, effect, letter: reliableEvent, taskDone, migration } = recorded;
  const regionMessage = { entity, hops, account, tick, effect, reliableEvent, taskDone, migration };
  return { type: 'region-message', message: regionMessage };
}

interface RecordedSave {
  readonly components: string;
  readonly rest: string;
}

function recordedSave({ components, ...rest }: SavedPlayer): RecordedSave {
  return { components: JSON.stringify(components), rest: JSON.stringify(rest) };
}

function playedSave({ components, rest }: RecordedSave): SavedPlayer {
  const parsed = parseJson(rest);
  const { timers = [], converted } = isRecord(parsed) ? parsed : {};
  if (!isSavedTimers(timers)) throw new MalformedError("a player's timers cannot be read");
  const mark = isMigrationNumber(converted) ? converted : undefined;
  return { ...NEVER_SAVED, components: parseJson(components) ?? null, timers, converted: mark };
}

/** The game's value may be anything, so what is kept is what the region will make of it. */
function recordedTask({ id, outcome }: Arrival & { type: 'task' }, tasks: Tasks): RecordedArrival['task'] {
  const result = tasks.get(id)?.task.result;
  const failed = { id, ok: false, lanes: new Uint8Array(0), error: '', unfit: '' };
  if (!outcome.ok || !result) return { ...failed, error: outcome.ok ? '' : outcome.error };
  if (outcome.value instanceof UnfitOutcome) return { ...failed, ok: true, unfit: outcome.value.json };
  try {
    return { ...failed, ok: true, lanes: bytesOf(result.store(outcome.value).slice()) };
  } catch (error) {
    return { ...failed, error: unfitResult(error) };
  }
}

function recordedLinks(rows: Uint8Array): RecordedArrival['links'] {
  const links = { entities: [] as number[], rttsMs: [] as number[], jittersMs: [] as number[] };
  try {
    readLinkRows(rows, (entity, rttMs, jitterMs) => {
      links.entities.push(entity);
      links.rttsMs.push(rttMs);
      links.jittersMs.push(jitterMs);
    });
  } catch (error) {
    // The region drops them too, and counts that.
    if (!(error instanceof MalformedRowsError)) throw error;
  }
  return links;
}

export function ledgerOf(json: string): Ledger {
  const ledger = parseJson(json);
  if (isLedger(ledger)) return ledger;
  throw new MalformedError("a player's transfers cannot be read");
}
