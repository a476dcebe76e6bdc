import { Refused, type Draft } from './draft.ts';

/** How many seconds are left of an account's ban from matchmaking. */
export function banOf(draft: Draft, account: string): number {
  return Math.max(0, Math.ceil(((draft.tables.bans.get(account) ?? 0) - draft.clocks.unixMs()) / 1000));
}

export function checkNotBanned(draft: Draft, account: string): void {
  const seconds = banOf(draft, account);
  if (seconds > 0) throw new Refused('banned', `${JSON.stringify(account)} is banned from rooms for ${seconds} s more`);
}
