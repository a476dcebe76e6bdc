// What a client, and its gateway, are shown of the committed rows.
import type { PeerGroup } from '@fraynet/bus';
import type { GroupView, RoomView } from '@fraynet/rooms';
import { accountsOf, slotOf, type Group, type Party, type Room, type Tables } from '../state/rows.ts';

export function groupView({ id, seats, host, offer, seed, openedMs }: Group): GroupView {
  const members = seats.flatMap((seat, slot) => (seat ? { account: seat.account, slot, sitsOut: seat.sitsOut } : []));
  return { id, members, host, isHostOffered: offer !== null, seed, openedMs };
}

export function roomView(room: Room, isRecorded: boolean): RoomView {
  const { mode, settings, isStarted, round, match } = room;
  return { ...groupView(room), mode, settings, isStarted, round, match, isRecorded };
}

export function peerGroupOf(
  { players }: Tables,
  account: string,
  party: Party | undefined,
  room: Room | undefined,
): PeerGroup {
  const others = accountsOf(party).flatMap((other) =>
    other === account ? [] : (players.committed.get(other)?.entity ?? []),
  );
  if (!room?.match) return { id: '', slot: 0, isHost: false, peers: [], promoted: others };
  const own = slotOf(room, account);
  const peers = room.seats.flatMap((member, seat) => {
    const player = member && seat !== own ? players.committed.get(member.account) : undefined;
    return player ? { slot: seat, gateway: player.gateway, connection: player.connection } : [];
  });
  return { id: room.id, slot: own, isHost: own === room.host, peers, promoted: others };
}
