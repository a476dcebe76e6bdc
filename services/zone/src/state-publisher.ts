import type { Counters } from '@fraynet/platform/ports';
import { StateRowsWriter, type EventRow, type RegionState as StateMessage, type Resync } from '@fraynet/proto';
import { Detail, type EntityId } from '@fraynet/schema';
import type { RegionState } from './region/region-state.ts';

/** Each state repeats the changes of this many sends, so that losing one or two needs no round trip. */
const REPEATED_SENDS = 3;
/** An aoi that is further behind than this gets everything. */
const HISTORY_SECONDS = 5;
/** An aoi asks again until it has what it needs, so it may ask several times for one answer. */
const COMPLETE_EVERY_MS = 250;
/** Unreliable events beyond this in one send are dropped. */
const MAX_EVENT_BYTES = 4 * 1024 * 1024;

/** Describes a region to the aoi: what has changed lately, or all of it on request. */
export class StatePublisher {
  readonly #state: RegionState;
  readonly #epoch: number;
  readonly #counters: Counters;
  readonly #entityRows = new StateRowsWriter();
  readonly #playerRows = new StateRowsWriter();
  readonly #eventRows = new StateRowsWriter();
  /** The ticks of the last few states, oldest first. */
  readonly #sentTicks: number[] = [];
  readonly #despawns: { readonly tick: number; readonly ids: EntityId[] }[] = [];
  #wantedSinceTick = Infinity;
  #wantsComplete = true;
  #completeTick = -Infinity;

  constructor(state: RegionState, epoch: number, counters: Counters) {
    this.#state = state;
    this.#epoch = epoch;
    this.#counters = counters;
  }

  addEvent(row: EventRow, lanes: Int32Array): void {
    if (this.#eventRows.length > MAX_EVENT_BYTES) {
      this.#counters.drop('event-overflow');
      return;
    }
    this.#eventRows.event(row);
    this.#eventRows.lanes(lanes, 0, lanes.length);
  }

  resync({ haveTick, complete }: Resync): void {
    if (complete || !(haveTick >= this.#oldestKnownTick)) this.#wantsComplete = true;
    else this.#wantedSinceTick = Math.min(this.#wantedSinceTick, haveTick);
  }

  /** The message is valid until the next event or call. */
  next(): StateMessage {
    const { layout, time, entities, region } = this.#state;
    const { tick } = time;
    const complete = this.#wantsComplete && (tick - this.#completeTick) * layout.tickMs >= COMPLETE_EVERY_MS;
    if (complete) {
      this.#wantsComplete = false;
      this.#completeTick = tick;
      this.#counters.add('complete_states');
    }
    const sinceTick = Math.min(this.#wantedSinceTick, this.#sentTicks.at(0) ?? tick);
    this.#wantedSinceTick = Infinity;
    if (this.#sentTicks.push(tick) > REPEATED_SENDS) this.#sentTicks.shift();

    if (entities.despawned.length > 0) this.#despawns.push({ tick, ids: entities.despawned.splice(0) });
    const despawned = complete ? [] : this.#despawns.flatMap((entry) => (entry.tick > sinceTick ? entry.ids : []));
    const forgottenTick = Math.min(this.#oldestKnownTick, this.#sentTicks[0]);
    while (this.#despawns.length > 0 && this.#despawns[0].tick <= forgottenTick) this.#despawns.shift();

    return {
      region,
      epoch: this.#epoch,
      tick,
      sinceTick,
      complete,
      schemaHash: layout.hash,
      entities: this.#writeEntities(complete ? -1 : sinceTick),
      players: this.#writePlayers(),
      events: this.#eventRows.take(),
      despawned,
    };
  }

  get #oldestKnownTick(): number {
    return this.#state.time.tick - HISTORY_SECONDS * this.#state.layout.tickHz;
  }

  #writeEntities(sinceTick: number): Uint8Array {
    const { store } = this.#state.entities;
    const rows = this.#entityRows;
    for (let slot = 0; slot < store.slotLimit; slot++) {
      if (store.changedTicks[slot] <= sinceTick || store.ids[slot] === 0) continue;
      const kind = store.kindAt(slot);
      const count = kind.countAt[Detail.owner];
      if (count === 0) continue;
      // The mask is empty when only server components changed, but that may have changed who sees the entity.
      const mask = store.changedSince(slot, count, sinceTick);
      rows.entity(store.ids[slot], kind.index, mask, store.visibleTo[slot]);
      const lanes = store.lanesAt(slot);
      for (let i = 0; i < count; i++) {
        const { at, struct } = kind.components[i];
        if (mask & (1 << i)) rows.lanes(lanes, store.bases[slot] + at, struct.laneCount);
      }
    }
    return rows.take();
  }

  #writePlayers(): Uint8Array {
    for (const session of this.#state.sessions.bySeat.values()) {
      const { timing, groups, promoted } = session;
      const { inputTick, slackMs } = timing;
      this.#playerRows.player({
        entity: session.entity.id,
        inputTick,
        slackMs,
        missedInputs: session.inputs.missed,
        groups,
        promoted,
      });
      timing.inputTick = 0;
    }
    return this.#playerRows.take();
  }
}
