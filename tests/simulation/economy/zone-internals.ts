// All that the checks read of a zone beyond its entities, so that a change to the zone has one place to be followed.
import type { EntityId } from '@fraynet/schema';
import type { RegionState, ZoneCore } from '@fraynet/zone';

/** Counts, by name, what a zone still has in flight. In a world at rest each count is 0. */
export function inFlight({ states, hosts }: ZoneCore): Record<string, number> {
  const sum = <Item>(items: readonly Item[], count: (item: Item) => number | boolean): number =>
    items.reduce((total, item) => total + Number(count(item)), 0);
  const all = states.flatMap(({ sessions }) => [...sessions.byEntity.values()]);
  const traffics = [...hosts.values()].map(({ traffic }) => traffic);
  return {
    'unacked messages': sum(all, ({ outbox }) => outbox.next - outbox.acked),
    'queues of replies': sum(all, ({ queue }) => !queue.isEmpty),
    'unfinished transfers': sum(all, ({ ledger }) => ledger.sent.length),
    'unfinished tasks': sum(states, ({ tasks }) => tasks.size),
    'kept effects and outcomes': sum(states, ({ kept }) => kept.size),
    'outboxes with mail': sum(traffics, ({ neighbours }) => !neighbours.outbox.isEmpty),
    'regions with unsaved leavers': sum(traffics, ({ saver }) => !saver.leavers.isEmpty),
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
