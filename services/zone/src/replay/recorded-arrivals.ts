// Arrivals, to and from their form in replay.proto.
import { bytesOf, lanesOf, LinkRowsWriter, MalformedRowsError, readLinkRows } from '@fraynet/proto';
import type { RecordedArrival } from '@fraynet/proto/replay';
import { MalformedError } from '@fraynet/schema';
import type { DisconnectReason } from '@fraynet/transport';
import type { Arrival } from '../region/arrival.ts';
import { parseJson } from '../region/contents.ts';
import { isLedger, type Ledger } from '../region/ledger.ts';
import { StoredResult, unfitResult } from '../region/task-outcomes.ts';
import type { Tasks } from '../region/tasks.ts';

const NO_BYTES = new Uint8Array(0);

/** Call before the arrival's tick. */
export function recordedArrival(arrival: Arrival, tasks: Tasks): RecordedArrival {
  switch (arrival.type) {
    case 'join': {
      const { login, file, ledger, isNew } = arrival.start;
      const saved = { components: JSON.stringify(arrival.components), ledger: JSON.stringify(ledger) };
      return { entity: 0, join: { ...login, stay: file.stay, era: file.era, ...saved, isNew, isLost: arrival.isLost } };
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
    case 'verified': {
      const { entity, newer } = arrival;
      if (!newer) return { entity, verified: { components: '', ledger: '', pending: [] } };
      const saved = { components: JSON.stringify(newer.components), ledger: JSON.stringify(newer.ledger) };
      return { entity, verified: { ...saved, pending: [...newer.pending] } };
    }
    case 'counterpart': {
      const { entity, counterpart } = arrival;
      return { entity, counterpart: { ...counterpart, ledger: JSON.stringify(counterpart.ledger) } };
    }
    case 'task':
      return { entity: 0, task: recordedTask(arrival, tasks) };
    case 'links':
      return { entity: 0, links: recordedLinks(arrival.rows) };
    case 'mail': {
      const { entity, effect, letter, taskDone } = arrival.mail;
      return { entity, effect, letter, taskDone };
    }
  }
}

/** Throws `MalformedError` or `MalformedRowsError`. */
export function playedArrival(recorded: RecordedArrival): Arrival {
  const { entity, join, attach, message, leave, saved, verified, counterpart, task, links } = recorded;
  if (join) {
    const { account, session, generation, data, stay, era, isNew, isLost } = join;
    // The simulation reads neither the serial nor the revision, which belong to the store.
    const file = { stay, era, serial: 0, revision: 0, isVerified: true };
    const start = { login: { account, session, generation, data }, file, ledger: ledgerOf(join.ledger), isNew };
    return { type: 'join', start, components: parseJson(join.components) ?? null, isLost };
  }
  if (typeof attach === 'number') return { type: 'attach', entity, have: attach };
  if (message) return { type: 'message', entity, bytes: message };
  if (leave) {
    const { reason, detail, banSeconds } = leave;
    return { type: 'leave', entity, ending: { reason: reason as DisconnectReason, detail, banSeconds } };
  }
  if (typeof saved === 'number') return { type: 'saved', entity, ticket: saved };
  if (verified) {
    const { components, ledger, pending } = verified;
    if (ledger === '') return { type: 'verified', entity, newer: undefined };
    const newer = { components: parseJson(components) ?? null, ledger: ledgerOf(ledger), pending };
    return { type: 'verified', entity, newer };
  }
  if (counterpart) {
    const { account, stay, isOnline, ledger } = counterpart;
    return { type: 'counterpart', entity, counterpart: { account, stay, isOnline, ledger: ledgerOf(ledger) } };
  }
  if (task) {
    const { id, ok, lanes, error } = task;
    return { type: 'task', id, outcome: ok ? { ok, value: new StoredResult(lanesOf(lanes)) } : { ok, error } };
  }
  if (links) {
    const rows = new LinkRowsWriter();
    links.entities.forEach((id, i) => rows.add(id, links.rttsMs[i], links.jittersMs[i]));
    return { type: 'links', rows: rows.take() };
  }
  const { effect, letter, taskDone } = recorded;
  return { type: 'mail', mail: { entity, hops: 0, effect, letter, taskDone } };
}

/** The game's value may be anything, so what is kept is what the region will make of it. */
function recordedTask({ id, outcome }: Arrival & { type: 'task' }, tasks: Tasks): RecordedArrival['task'] {
  const result = tasks.get(id)?.task.result;
  if (!outcome.ok || !result) return { id, ok: false, lanes: NO_BYTES, error: outcome.ok ? '' : outcome.error };
  try {
    return { id, ok: true, lanes: bytesOf(result.store(outcome.value).slice()), error: '' };
  } catch (error) {
    return { id, ok: false, lanes: NO_BYTES, error: unfitResult(error) };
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

function ledgerOf(json: string): Ledger {
  const ledger = parseJson(json);
  if (isLedger(ledger)) return ledger;
  throw new MalformedError("a player's transfers cannot be read");
}
