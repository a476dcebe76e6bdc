import { DELAY_INTERVALS, MID_STRETCH, TIER_REACH, type Mark } from '@fraynet/replication';
import type { GameLayout, TierSettings } from '@fraynet/schema';
import { SlotList } from '@fraynet/world';
import type { RegionState } from '../region-state.ts';
import type { Session } from '../session.ts';

/** How far an entity can be on the wrong side of a tier's edge, beyond hysteresis, before its tier changes. */
const EDGE_SLACK_M = 3;
/** Loss and a tight budget lengthen a tier's delay. The player's targets pay for so much of that. */
const NEAR_STRETCH = 1.25;
const MAX_DELAY_MS = 1000;
/** That far out there are about four times as many entities as in the cell round a point. */
const FIRST_SEARCH_M = 12;
/** By then a client has caught up on an entity that it aims at. */
const SETTLED_SECONDS = 2;

const candidates = new SlotList();

function delayMsOf({ sendHz }: GameLayout, { everySends }: TierSettings): number {
  return Math.min(MAX_DELAY_MS, (DELAY_INTERVALS * everySends * 1000) / sendHz);
}

export function longestDelayMs(layout: GameLayout): number {
  const { near, mid } = layout.interest;
  return MID_STRETCH * Math.max(delayMsOf(layout, near), delayMsOf(layout, mid));
}

/**
 * How far in the past a player's client draws each entity. A zone knows no tiers, so it works out which the entity can
 * be in, and lets the client choose only between those. A far one counts as mid: it is drawn too late to be fair.
 */
export class TierDelays {
  readonly #state: RegionState;
  readonly #session: Session;
  readonly #ownSlot: number;
  readonly #marks: readonly Mark[];
  readonly #nearMs: number;
  readonly #midMs: number;
  #nearEdgeM: number | undefined;

  constructor(state: RegionState, session: Session) {
    const { layout, sessions, time } = state;
    this.#state = state;
    this.#session = session;
    this.#ownSlot = sessions.seats.slots[session.seat];
    this.#marks = session.sightline.marksAt(time.tick);
    this.#nearMs = delayMsOf(layout, layout.interest.near);
    this.#midMs = Math.max(this.#nearMs, delayMsOf(layout, layout.interest.mid));
  }

  /** Undefined for one that the client predicts, and so draws in the present. */
  delayMsAt(slot: number): number | undefined {
    const { layout, entities, time } = this.#state;
    const { sightline, promoted } = this.#session;
    const id = entities.store.ids[slot];
    const kind = entities.store.kindAt(slot);
    const edgeM = (this.#nearEdgeM ??= this.#findNearEdge());
    const distanceM = this.#distanceTo(slot);
    const isPromoted = promoted.includes(id);
    const isSettled = id === sightline.target && time.tick - sightline.targetTick > SETTLED_SECONDS * layout.tickHz;
    const mayBeNear = isPromoted || distanceM < edgeM * TIER_REACH + EDGE_SLACK_M;
    const mayBeMid = !isSettled && distanceM > edgeM / TIER_REACH - EDGE_SLACK_M;
    // What is not interpolated shows its newest state, which is half an interval old on average.
    const share = kind.components[0].interpolate ? 1 : 0.5 / DELAY_INTERVALS;
    const nearMs = kind.isPredicted ? 0 : share * this.#nearMs;
    const midMs = share * this.#midMs;
    const claimedMs =
      this.#marks.find((mark) => mark.id === id)?.delayMs ??
      (isPromoted || distanceM <= edgeM ? nearMs : Math.max(midMs, share * sightline.midDelayMs));
    const mostMs = mayBeMid ? MID_STRETCH * midMs : NEAR_STRETCH * nearMs;
    const delayMs = Math.min(Math.max(claimedMs, mayBeNear ? nearMs : midMs), mostMs);
    return delayMs === 0 ? undefined : delayMs;
  }

  #distanceTo(slot: number): number {
    const { store } = this.#state.entities;
    const own = this.#ownSlot;
    return Math.sqrt(store.squaredDistance(slot, store.x[own], store.y[own], store.z[own]));
  }

  /** How far off the last entity is that the near tier has room for. */
  #findNearEdge(): number {
    const { radiusM, count } = this.#state.layout.interest.near;
    const { store } = this.#state.entities;
    const own = this.#ownSlot;
    store.collect(store.x[own], store.z[own], 0, candidates);
    const firstM = FIRST_SEARCH_M * Math.min(1, Math.sqrt((count + 1) / (2 * candidates.length)));
    for (let searchM = Math.min(firstM, radiusM); ; searchM = Math.min(2 * searchM, radiusM)) {
      store.collect(store.x[own], store.z[own], searchM, candidates);
      const distancesM = [0];
      for (let i = 0; i < candidates.length; i++) {
        const slot = candidates.items[i];
        const isSent = slot !== own && store.reaches[slot] > 0 && (store.visibleTo[slot] & this.#session.groups) !== 0;
        const distanceM = isSent ? this.#distanceTo(slot) : Infinity;
        if (distanceM <= searchM) distancesM.push(distanceM);
      }
      if (distancesM.length > count + 1) return Float64Array.from(distancesM).sort()[count];
      if (searchM === radiusM) return radiusM;
    }
  }
}
