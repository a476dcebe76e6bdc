// What enters a region, to and from its form in replay.proto. Clients' messages are kept as decoded, and lists of
// ghosts by what they changed, so a replay depends on neither the wire nor the bus. Their rows are made of the numbers
// in packages/replay/src/rows.ts:
//
//   message   | entity (id) | waited ms + 1 | messages received | count | if any: inputs | claim |
//   inputs    | newest tick - region's tick (signed) | how many are listed | lanes of each, oldest first, against zeros |
//   claim     | 0 for none, or shots + 1 | lag | mid delay | aim | shots |
//   shot      | newest tick - its tick | lag | marks | for each: id, delay |
//   ghost     | entity (id) | kind | visibleTo (signed) | lanes, against the ghost as it was, or zeros for a new one |
//
// A message repeats inputs that the region has had. Those are counted, and not listed.
import { bytesOf, lanesOf, LinkRowsWriter, MalformedRowsError, readLinkRows } from '@fraynet/bus';
import { NO_LANES, RowReader, RowWriter, type RecordedArrival, type RecordedGhosts } from '@fraynet/replay';
import { itemAt, MAX_MARKS, MAX_SHOTS, type InputMessage, type ViewClaim } from '@fraynet/replication';
import { isRecord, MalformedError, type EntityId } from '@fraynet/schema';
import type { DisconnectReason } from '@fraynet/transport';
import type { EntityStore } from '@fraynet/world';
import { isLedger, type Ledger } from '../region/effects/ledger.ts';
import { StoredResult, UnfitOutcome, unfitResult, type Tasks } from '../region/effects/tasks.ts';
import type { Arrival } from '../region/ports.ts';
import type { RegionState } from '../region/region-state.ts';
import type { Region } from '../region/region.ts';
import { isAllowances } from '../region/sessions/sessions.ts';
import {
  isMigrationNumber,
  isSavedTimers,
  NEVER_SAVED,
  parseJson,
  type SavedPlayer,
} from '../region/stored/plain-entity.ts';

export function writeInputs(
  out: RowWriter,
  { layout, time }: RegionState,
  entity: EntityId,
  { received, count, newestTick, inputs, claim }: InputMessage,
  fromTick: number,
  waitedMs: number,
): void {
  out.id(entity);
  out.whole(waitedMs + 1);
  out.whole(received);
  out.whole(count);
  if (count === 0) return;
  out.signed(newestTick - time.tick);
  out.whole(newestTick + 1 - fromTick);
  for (let tick = fromTick; tick <= newestTick; tick++)
    out.lanes(inputs.lanes, inputs.at(tick), layout.input.laneCount, NO_LANES);
  out.whole(claim ? claim.shots.length + 1 : 0);
  if (!claim) return;
  out.whole(claim.lagMs);
  out.whole(claim.midDelayMs);
  out.whole(claim.aim);
  for (const { tick, lagMs, marks } of claim.shots) {
    for (const number of [newestTick - tick, lagMs, marks.length]) out.whole(number);
    for (const { id, delayMs } of marks) for (const number of [id, delayMs]) out.whole(number);
  }
}

/** Gives a region the messages that were recorded, decoding each into `message`. Throws if they are malformed. */
export function playInputs(region: Region, bytes: Uint8Array, message: InputMessage): void {
  const { layout, sessions, tick } = region.state;
  const { inputs } = message;
  for (const rows = new RowReader(bytes); !rows.isDone;) {
    const entity = rows.id();
    const waitedMs = rows.whole() - 1;
    message.received = rows.whole();
    message.count = rows.whole(inputs.size);
    if (message.count > 0) {
      const newestTick = (message.newestTick = tick + rows.signed());
      if (!Number.isSafeInteger(newestTick)) throw new MalformedError(`an input is for tick ${newestTick}`);
      inputs.lanes.fill(0);
      for (let age = rows.whole(message.count) - 1; age >= 0; age--)
        rows.lanes(inputs.lanes, inputs.at(newestTick - age), layout.input.laneCount);
      message.claim = readClaim(rows, newestTick);
    }
    const row = sessions.rows.find(entity);
    if (row !== undefined) region.takeInputs(row, message, waitedMs);
  }
}

function readClaim(rows: RowReader, newestTick: number): ViewClaim | undefined {
  const shotCount = rows.whole(MAX_SHOTS + 1) - 1;
  if (shotCount < 0) return undefined;
  return {
    lagMs: rows.whole(),
    midDelayMs: rows.whole(),
    aim: rows.whole(),
    shots: Array.from({ length: shotCount }, () => ({
      tick: newestTick - rows.whole(),
      lagMs: rows.whole(),
      marks: Array.from({ length: rows.whole(MAX_MARKS) }, () => ({ id: rows.whole(), delayMs: rows.whole() })),
    })),
  };
}

export function writeGhost(out: RowWriter, store: EntityStore, slot: number, before: Int32Array): void {
  out.id(store.ids[slot]);
  out.whole(store.kinds[slot]);
  out.signed(store.visibleTo[slot]);
  out.lanes(store.lanesAt(slot), store.bases[slot], store.kindAt(slot).struct.laneCount, before);
}

/** Throws if the list is malformed. */
export function playGhosts({ layout, entities, ghosts }: RegionState, list: RecordedGhosts): void {
  const { store } = entities;
  for (const rows = new RowReader(list.rows); !rows.isDone;) {
    const id = rows.id();
    const kind = itemAt(layout.kinds.list, rows.whole(), 'kind');
    const slot = ghosts.list(id, kind, list.from, list.tick);
    if (store.kinds[slot] !== kind.index) throw new MalformedError(`ghost ${id} has changed its kind`);
    store.visibleTo[slot] = rows.signed();
    rows.lanes(store.lanesAt(slot), store.bases[slot], kind.struct.laneCount);
    store.locate(slot);
  }
  const players = list.players.map(({ entity, account, stay }) => ({ entity, account, loginEpoch: stay }));
  // A spread would lose a `from` of 0, since a decoded message keeps its defaults on its prototype.
  ghosts.applyNews({ from: list.from, tick: list.tick, despawned: list.despawned, players });
}

/** For a keyframe: lists that, played to a region with no ghosts, give it those of this one. */
export function listsOfGhosts({ entities, ghosts }: RegionState): RecordedGhosts[] {
  const groups = new Map<string, Pick<RecordedGhosts, 'from' | 'tick' | 'players'> & { out: RowWriter }>();
  const { listTicks } = ghosts;
  for (const { entity, listedTick: tick, login } of ghosts.all()) {
    const slot = entities.slotOf(entity) ?? 0;
    const from = entities.owners[slot];
    const group = groups.get(`${from} ${tick}`) ?? { from, tick, players: [], out: new RowWriter() };
    groups.set(`${from} ${tick}`, group);
    writeGhost(group.out, entities.store, slot, NO_LANES);
    if (login) group.players.push({ entity: entity.id, account: login.account, stay: login.loginEpoch });
    if (!listTicks.has(from)) listTicks.set(from, 0);
  }
  return [
    ...[...groups.values()].map(({ out, ...list }) => ({ ...list, rows: out.take(), despawned: [] })),
    // Empty lists come last, to say when each region was last heard from.
    ...[...listTicks].map(([from, tick]) => ({ from, tick, rows: new Uint8Array(0), players: [], despawned: [] })),
  ];
}

/** The form in which an arrival is recorded. Call before its tick. */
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
