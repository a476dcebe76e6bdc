import { seatsOf } from '@fraynet/rooms/rollback';
import { slotOf, type Group } from '../state/rows.ts';
import type { Draft } from './draft.ts';

/** A member who has not answered by then has failed, and the next is tried. */
const OFFER_MS = 2000;
/** Round trips that are this close count as equal. */
const RTT_STEP_MS = 20;

/** Offers the group to the best-ranked member who has not failed it; or, once all have, to the best again. */
export function withNextHost<G extends Group>(draft: Draft, group: G): G {
  const ranked = rankedSlots(draft, group);
  const failed = [...(group.offer?.passed ?? []), group.host];
  const host = ranked.find((slot) => !failed.includes(slot));
  return {
    ...group,
    host: host ?? ranked[0],
    offer: { atMs: draft.clocks.clockMs(), passed: host === undefined ? [] : failed },
  };
}

export function acceptHost(draft: Draft, group: Group, account: string): void {
  if (group.offer && slotOf(group, account) === group.host) draft.put({ ...group, offer: null });
}

export function passOverSilentHost(draft: Draft, id: string): void {
  const group = draft.tables.groups.get(id);
  if (group?.offer && Math.abs(draft.clocks.clockMs() - group.offer.atMs) >= OFFER_MS)
    draft.put(withNextHost(draft, group));
}

/** Of those who have the match's state, if any: the lowest disconnect rate, the lowest round trip, the longest there. */
function rankedSlots(draft: Draft, group: Group): number[] {
  const playing = group.kind === 'room' && group.isStarted && group.match ? seatsOf(group.match).playing : [];
  const isAnyPlaying = playing.some((slot) => group.seats[slot]);
  const ranks = group.seats.flatMap((seat, slot) => {
    if (!seat || (isAnyPlaying && !playing.includes(slot))) return [];
    const { profile, rttMs } = draft.player(seat.account);
    const order = [profile.disconnectRate ?? 0, Math.round(rttMs / RTT_STEP_MS), seat.since];
    return { slot, order };
  });
  ranks.sort((a, b) => a.order.map((value, i) => value - b.order[i]).find((difference) => difference !== 0) ?? 0);
  return ranks.map(({ slot }) => slot);
}
