// All that the checks read of a zone beyond its entities, so that a change to the zone has one place to be followed.
import type { EntityId } from '@fraynet/schema';
import type { RegionState } from '@fraynet/zone';

/** Counts, by name, what a region still has in flight. In a world at rest each count is 0. */
export function inFlight({ sessions, departures, tasks }: RegionState): Record<string, number> {
  const all = [...sessions.byEntity.values()];
  return {
    'unacked messages': all.reduce((sum, { outbox }) => sum + outbox.next - outbox.acked, 0),
    'unfinished transfers': all.reduce((sum, { ledger }) => sum + ledger.sent.length, 0),
    'unfinished tasks': tasks.size,
    'frozen entities': departures.frozen.size,
  };
}

/** The accounts for which the region holds more reliable messages than it may. */
export function overfullAccounts({ sessions }: RegionState): string[] {
  const accounts: string[] = [];
  for (const { outbox, login } of sessions.byEntity.values()) if (outbox.isOverfull) accounts.push(login.account);
  return accounts;
}

/** Names the stretch of a session between two crashes, if one of these regions has the player. */
export function eraOf(regions: readonly RegionState[], player: EntityId): string | undefined {
  const session = regions.map(({ sessions }) => sessions.byEntity.get(player)).find((one) => one !== undefined);
  return session && `${player} of ${session.login.session} since ${session.era}`;
}
