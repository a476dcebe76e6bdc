// What a replay starts from: the shape of the game, and a keyframe. That is a checkpoint together with what a new owner
// would do without, such as ghosts, but that the region's next ticks depend on.
//
// Its history has a row for each entity and ghost that has a past, in the numbers of packages/replay/src/rows.ts:
//
//   | entity (id) | moments that it was there for | positions listed | for each, newest first: x, y, z (signed) |
//
// Each axis is the difference of a 32-bit float's bits from those before it, or from 0. The positions that are not
// listed are the same as the last that is.
import { RowReader, RowWriter, type Head, type Keyframe, type SessionNotes } from '@fraynet/replay';
import { isRecord, MalformedError, shapeOf, type GameLayout } from '@fraynet/schema';
import { checkpointCodec, type Contents } from '@fraynet/store';
import { layerPolicy, type Policy } from '@fraynet/transport';
import { VISIBLE_TO_ALL } from '@fraynet/world';
import { OWN } from '../region/entities/entities.ts';
import { RegionState } from '../region/region-state.ts';
import type { Session } from '../region/sessions/sessions.ts';
import { parseJson } from '../region/stored/plain-entity.ts';
import { listsOfGhosts, playGhosts } from './recorded-inputs.ts';

/** Well over what any policy keeps, and what any handoff lags by. */
const MAX_MOMENTS = 1024;
const MAX_LAG_TICKS = 1024;

/**
 * What a replay's numbers mean, by the path of each part of the game. The layout's own hashes would not do: they say
 * nothing of what differs, and may change with the wire from one release to the next.
 */
export function gameShapes(layout: GameLayout): Record<string, string> {
  const { tickHz, sendHz, regions, map, input, kinds } = layout;
  const shapes: Record<string, string> = {
    tickHz: String(tickHz),
    sendHz: String(sendHz),
    regions: JSON.stringify(regions.describe()),
    map: map?.hash ?? '',
    input: shapeOf(input),
  };
  // Rows name these by their places, which are therefore part of the shape.
  for (const { name, index, struct } of kinds.list) shapes[`entities.${name}`] = `${index} ${shapeOf(struct)}`;
  for (const section of ['commands', 'events', 'timers', 'tasks', 'effects', 'transfers'] as const)
    for (const { name, index, payload } of layout[section].list)
      shapes[`${section}.${name}`] = `${index} ${shapeOf(payload.field)}`;
  for (const section of ['commands', 'tasks'] as const)
    for (const { name, result } of layout[section].list) shapes[`${section}.${name}`] += ` ${shapeOf(result.field)}`;
  return shapes;
}

/** The paths at which a game differs from the one that `Head.game` describes. */
export function unlikeParts(layout: GameLayout, recordedJson: string): string[] {
  const parsed = parseJson(recordedJson);
  const recorded = isRecord(parsed) ? parsed : {};
  const own = gameShapes(layout);
  return [...new Set([...Object.keys(recorded), ...Object.keys(own)])].filter((path) => recorded[path] !== own[path]);
}

/** Call between ticks. */
export function takeKeyframe(state: RegionState): Keyframe {
  const { sessions, entities, history, conditions } = state;
  const { store, owners } = entities;
  const hiddenSlots: number[] = [];
  for (let slot = 0; slot < store.slotLimit; slot++)
    if (store.visibleTo[slot] !== VISIBLE_TO_ALL && store.ids[slot] !== 0 && owners[slot] === OWN)
      hiddenSlots.push(slot);
  const { ticks, movesM } = history.moments();
  return {
    checkpoint: checkpointCodec.encode(state.checkpoint(true, false)),
    policy: JSON.stringify(state.policy),
    ghosts: listsOfGhosts(state),
    sessions: [...sessions.byEntity.values()].map((session) => notesOf(state, session)),
    waiting: [...sessions.waiting].map(({ entity }) => entity.id),
    lostTasks: [],
    conditions,
    hidden: hiddenSlots.map((slot) => store.ids[slot]),
    hiddenVisibleTo: hiddenSlots.map((slot) => store.visibleTo[slot]),
    historyTicks: ticks,
    historyMovesM: movesM,
    historyRows: writeHistory(state, ticks.length),
  };
}

/** Throws `MalformedError` or `MalformedRowsError`. */
export function openKeyframe(layout: GameLayout, head: Head, keyframe: Keyframe): RegionState {
  const checkpoint = checkpointCodec.decode(keyframe.checkpoint);
  if (!checkpoint.contents) throw new MalformedError('a keyframe has no contents');
  const own = Object.assign(checkpoint, { contents: asOwn(layout, head, checkpoint.contents) });
  const state = RegionState.open(layout, own, head.epoch);
  const { sessions, entities } = state;
  state.conditions = keyframe.conditions ?? state.conditions;
  state.policy = policyOfJson(keyframe.policy);
  entities.locateMoved();
  for (const list of keyframe.ghosts) playGhosts(state, list);
  for (const notes of keyframe.sessions) applyNotes(state, notes);
  sessions.waiting.clear();
  for (const id of keyframe.waiting) sessions.waiting.add(sessionOf(state, id));
  keyframe.hidden.forEach((id, i) => (entities.store.visibleTo[slotOf(state, id)] = keyframe.hiddenVisibleTo[i]));
  readHistory(state, keyframe);
  return state;
}

/** Marks contents as this build's. The game's shapes are known to match, even if this release hashes them otherwise. */
export function asOwn(layout: GameLayout, head: Head, contents: Contents): Contents {
  return contents.schemaHash === head.schemaHash ? Object.assign(contents, { schemaHash: layout.hash }) : contents;
}

export function policyOfJson(json: string): Policy {
  const parsed = parseJson(json);
  if (!isRecord(parsed)) throw new MalformedError('the policy cannot be read');
  return layerPolicy(Object.fromEntries(Object.entries(parsed).map(([name, value]) => [name, Number(value) || 0])));
}

export function sessionOf({ sessions }: RegionState, entity: number): Session {
  const session = sessions.byEntity.get(entity);
  if (session) return session;
  throw new MalformedError(`entity ${entity} is no player here`);
}

function slotOf({ entities }: RegionState, entity: number): number {
  const slot = entities.store.slotOf(entity);
  if (slot !== undefined) return slot;
  throw new MalformedError(`there is no entity ${entity}`);
}

function notesOf({ sessions }: RegionState, session: Session): SessionNotes {
  const { entity, link, groups, promoted, row } = session;
  const { lagTicks, acks } = sessions.rows;
  const isAiming = sessions.aiming.has(session);
  return { entity: entity.id, link, groups, promoted, lagTicks: lagTicks[row], ack: acks[row], isAiming };
}

function applyNotes(state: RegionState, notes: SessionNotes): void {
  const { rows, aiming } = state.sessions;
  const session = sessionOf(state, notes.entity);
  session.link = notes.link === 'synced' ? 'synced' : 'none';
  session.groups = notes.groups;
  for (const id of notes.promoted) session.promoted.push(id);
  rows.lagTicks[session.row] = Math.min(notes.lagTicks, MAX_LAG_TICKS);
  rows.acks[session.row] = notes.ack;
  if (notes.isAiming) aiming.add(session);
  else aiming.delete(session);
}

function writeHistory({ entities: { store }, history }: RegionState, moments: number): Uint8Array {
  const out = new RowWriter();
  const path = new Float32Array(3 * moments);
  const bits = new Int32Array(path.buffer);
  for (let slot = 0; slot < store.slotLimit; slot++) {
    const count = store.ids[slot] === 0 ? 0 : history.readPath(slot, path);
    if (count === 0) continue;
    let end = 3 * count;
    while (end > 3 && bits[end - 1] === bits[end - 4]) end--;
    const listed = Math.ceil(end / 3);
    out.id(store.ids[slot]);
    out.whole(count);
    out.whole(listed);
    for (let i = 0; i < 3 * listed; i++) out.signed((bits[i] - (i < 3 ? 0 : bits[i - 3])) | 0);
  }
  return out.take();
}

function readHistory(state: RegionState, { historyTicks, historyMovesM, historyRows }: Keyframe): void {
  if (historyTicks.length > MAX_MOMENTS) throw new MalformedError(`the history has ${historyTicks.length} moments`);
  state.history.setMoments(historyTicks, historyMovesM);
  const path = new Float32Array(3 * historyTicks.length);
  const bits = new Int32Array(path.buffer);
  for (const rows = new RowReader(historyRows); !rows.isDone;) {
    const slot = slotOf(state, rows.id());
    const count = rows.whole(historyTicks.length);
    const listed = rows.whole(count);
    for (let i = 0; i < 3 * count; i++) bits[i] = (i < 3 ? 0 : bits[i - 3]) + (i < 3 * listed ? rows.signed() : 0);
    state.history.setPath(slot, path, count);
  }
}
