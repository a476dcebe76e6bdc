/*
 * Opens a checkpoint of version 1. Such a world wrote its checkpoints and its players' records at different moments, so
 * after a kill they may disagree: a record may be ahead of its region, and an entity may be in two checkpoints. That is
 * settled here, once, and the region's first commit is then a checkpoint of the present version.
 */
import { bytesOf, MalformedRowsError, wholeNumbersOf, type RegionMessage } from '@fraynet/bus';
import type { EntityId } from '@fraynet/schema';
import {
  checkpointCodec,
  contentsCodec,
  regionSliceCodec,
  upgradeCodec,
  type Checkpoint,
  type Contents,
  type StoredLeaver,
  type StorePort,
} from '@fraynet/store';
import { unlessMisfit } from '../patches/misfits.ts';
import type { Translator } from '../patches/translator.ts';
import { adopt } from '../region/borders/handoffs.ts';
import type { Ledger } from '../region/effects/ledger.ts';
import type { RegionState } from '../region/region-state.ts';
import type { Session } from '../region/sessions/sessions.ts';
import { ENTITY_NUMBERS } from '../region/stored/stored-rows.ts';
import type { Job } from './jobs.ts';
import { parseRecord, readRecord, type PlayerRecord } from './player-record.ts';
import { RegionRecord } from './region-record.ts';
import { ask, DamagedError } from './zone-store.ts';

const PLACE = { bucket: 'regions', key: 'upgrade' } as const;
const ARRIVAL_NUMBERS = 3;

/** What a record of format 1 says of how far its player had got. */
interface NewerSave {
  readonly components: unknown;
  readonly ledger: Ledger;
  /** The ids of its timers and tasks that had yet to run. */
  readonly pending?: readonly number[];
}

/** What the checkpoints of version 1 say of each other; see `Upgrade` in store.proto. */
export class Upgrade {
  readonly #handoffs = new Map<EntityId, number>();
  /** By sender and receiver. */
  readonly #received = new Map<string, number>();

  private constructor(bytes: Uint8Array) {
    const { handoffF64s, channelF64s } = upgradeCodec.decode(bytes);
    for (const [id, count] of numberRows(handoffF64s, 2)) this.#handoffs.set(id, count);
    for (const [from, to, received] of numberRows(channelF64s, 3)) this.#received.set(`${from} ${to}`, received);
  }

  /** The first zone to get here reads every checkpoint, and leaves what it finds for the others. */
  static *read(store: StorePort, regionCount: number): Job<Upgrade> {
    for (;;) {
      const found = yield* ask(store, { op: 'get', ...PLACE });
      if (found.revision !== 0) return new Upgrade(found.value);
      yield* ask(store, { op: 'swap', ...PLACE, value: yield* survey(store, regionCount), revision: 0 });
    }
  }

  /** Whether a copy with that count of handoffs is the entity itself. */
  readonly admit = (id: EntityId, handoffs: number): boolean => handoffs >= (this.#handoffs.get(id) ?? 0);

  /**
   * Brings a region that was restored with `admit` up to date. Returns the checkpoint as its host is to load it, the
   * messages that were on their way, and the latest tick that any of its players has had.
   */
  *apply(
    store: StorePort,
    translator: Translator,
    state: RegionState,
    checkpoint: Checkpoint,
  ): Job<{ checkpoint: Checkpoint; undelivered: { region: number; message: RegionMessage }[]; tick: number }> {
    let { tick } = state.time;
    const lastSaves = checkpoint.leavers.map(({ record, file }) => ({
      last: parseRecord(record),
      mayBeOutdated: file?.isVerified === false,
    }));
    // A handoff that never arrived comes back, and then starts again like any other.
    for (const { parcel: contents } of checkpoint.departures.filter(({ parcel }) => parcel.length > 0)) {
      const { handoff, leavers } = translator.handoff({ contents, isStale: true }, { admit: this.admit });
      adopt(state, handoff);
      for (const last of leavers) lastSaves.push({ last, mayBeOutdated: true });
    }
    for (const session of [...state.sessions.byEntity.values()]) {
      const record = yield* readableRecord(store, session.account);
      if (!record) continue;
      tick = Math.max(tick, record.tick ?? 0);
      const isNewer = record.serial > session.file.serial;
      const newer = isNewer ? newerSaveOf(record, translator) : undefined;
      if (record.stay !== session.file.stay || record.ended !== null || (isNewer && !newer)) {
        // The player has left since the checkpoint, and its record has all of it.
        state.sessions.remove(session);
        state.remove(session.entity);
      } else if (newer) takeNewerSave(state, session, newer);
      session.file.serial = Math.max(session.file.serial, record.serial);
    }
    const leavers: StoredLeaver[] = [];
    for (const { last, mayBeOutdated } of lastSaves) {
      const stored = yield* readableRecord(store, last.account);
      const isOutdated = mayBeOutdated && (stored?.serial ?? 0) >= last.serial;
      const record = JSON.stringify(isOutdated ? { ...last, components: null } : last);
      leavers.push({ id: leavers.length + 1, record });
    }
    const undelivered = checkpoint.channels.flatMap(({ region, slice }) => {
      const { first, events } = regionSliceCodec.decode(slice);
      const unread = events.slice(Math.max(0, (this.#received.get(`${state.region} ${region}`) ?? Infinity) - first));
      return unread.flatMap(({ entity, effect, taskDone }) =>
        (effect ?? taskDone) ? { region, message: { entity, hops: 1, tick: state.tick, effect, taskDone } } : [],
      );
    });
    return { checkpoint: Object.assign(checkpoint, { leavers, channels: [] }), undelivered, tick };
  }
}

/** Applies a record that is newer than the checkpoint, and cancels what it includes. Replays of version 1 do this too. */
export function takeNewerSave(
  state: RegionState,
  session: Session,
  { components, ledger, pending = [] }: NewerSave,
): void {
  const { entity } = session;
  session.ledger = ledger;
  const plain = state.plainOf(entity);
  const timers = plain.timers.filter(({ id }) => pending.includes(id));
  state.overwritePlayer(entity, { ...plain, components: components ?? plain.components, timers });
  for (const id of state.timers.idsOf(entity)) if (!pending.includes(id)) state.timers.cancel(id);
  for (const task of [...state.tasks.all()])
    if (task.entity === entity.id && !pending.includes(task.id)) state.tasks.take(task.id);
}

/** Undefined if it does not fit, which its next login reports. */
function newerSaveOf(record: PlayerRecord, translator: Translator): NewerSave | undefined {
  return unlessMisfit(() => {
    const { components } = translator.player(record, record.account);
    return { components, ledger: translator.ledger(record.ledger), pending: record.pending };
  });
}

/** A damaged record is reported when its player is next saved. */
function* readableRecord(store: StorePort, account: string): Job<PlayerRecord | undefined> {
  try {
    const { record, revision } = yield* readRecord(store, account);
    return revision === 0 ? undefined : record;
  } catch (error) {
    if (error instanceof DamagedError) return undefined;
    throw error;
  }
}

/** Reads every checkpoint of version 1, and encodes what they say of each other. */
function* survey(store: StorePort, regionCount: number): Job<Uint8Array> {
  const most = new Map<EntityId, number>();
  const least = new Map<EntityId, number>();
  const channels: number[] = [];
  const noteCount = (id: EntityId, count: number): unknown => most.set(id, Math.max(count, most.get(id) ?? 0));
  const noteCopies = ({ kinds }: Contents): void => {
    for (const [id, count] of kinds.flatMap(({ f64s }) => numberRows(f64s, ENTITY_NUMBERS))) {
      noteCount(id, count);
      least.set(id, Math.min(count, least.get(id) ?? Infinity));
    }
  };
  for (let region = 0; region < regionCount; region++) {
    try {
      const record = yield* RegionRecord.peek(store, region);
      const checkpoint = record && checkpointCodec.decode(yield* record.load());
      if (checkpoint?.version !== 1 || !checkpoint.contents) continue;
      noteCopies(checkpoint.contents);
      for (const { parcel } of checkpoint.departures) if (parcel.length > 0) noteCopies(contentsCodec.decode(parcel));
      for (const [id, count] of numberRows(checkpoint.arrivalF64s, ARRIVAL_NUMBERS)) noteCount(id, count);
      for (const { region: from, slice } of checkpoint.channels)
        channels.push(from, region, regionSliceCodec.decode(slice).ack);
    } catch (error) {
      // That region is reported when it is claimed.
      if (!(error instanceof DamagedError || error instanceof MalformedRowsError)) throw error;
    }
  }
  const outdated = [...most].filter(([id, count]) => count > (least.get(id) ?? Infinity)).flat();
  return upgradeCodec.encode({
    handoffF64s: bytesOf(Float64Array.from(outdated)),
    channelF64s: bytesOf(Float64Array.from(channels)),
  });
}

function numberRows(bytes: Uint8Array, width: number): Float64Array[] {
  const numbers = wholeNumbersOf(bytes, width);
  return Array.from({ length: numbers.length / width }, (_, row) => numbers.subarray(row * width, (row + 1) * width));
}
