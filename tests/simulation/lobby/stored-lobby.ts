import { PARTY_SEATS, TABLE_SEATS } from './game.ts';

interface StoredGroup {
  readonly id: string;
  readonly kind: 'party' | 'room';
  readonly mode?: string;
  readonly room?: string | null;
  readonly host: number;
  readonly seats: readonly ({ readonly account: string; readonly sitsOut: boolean } | null)[];
}

interface StoredValue {
  readonly group: string;
  readonly name: string;
  readonly holder: string | null;
  readonly write: { readonly value: unknown } | null;
}

interface StoredEntry {
  readonly index: number;
  readonly changed: readonly (readonly [table: string, key: string, row: unknown])[];
}

/** The lobbies' state as the store has it, read apart from their own code. */
export class StoredLobby {
  readonly players = new Map<string, unknown>();
  readonly groups = new Map<string, StoredGroup>();
  readonly values = new Map<string, StoredValue>();
  /** Every line of chat, as its speaker and its text. */
  readonly lines = new Set<string>();
  #index = 0;

  /** Takes each entry as it is written, and returns the invariants that it breaks. */
  take(bytes: Uint8Array): string[] {
    const { index, changed } = JSON.parse(new TextDecoder().decode(bytes)) as StoredEntry;
    const found = index === ++this.#index ? [] : [`the log has forked: entry ${index} follows ${this.#index - 1}`];
    const tables: Partial<Record<string, Map<string, unknown>>> = {
      players: this.players,
      groups: this.groups,
      values: this.values,
    };
    for (const [table, key, row] of changed) {
      if (row === null) tables[table]?.delete(key);
      else tables[table]?.set(key, row);
      if (table === 'feed' && row !== null)
        found.push(...this.#takeItem(row as { by: string; name: unknown; value: unknown }));
    }
    return [...found, ...[...this.groups.values()].flatMap((group) => this.#faultsOf(group))];
  }

  groupsOf(account: string, kind: StoredGroup['kind']): StoredGroup[] {
    return [...this.groups.values()].filter(
      (group) => group.kind === kind && group.seats.some((seat) => seat?.account === account),
    );
  }

  #takeItem({ by, name, value }: { by: string; name: unknown; value: unknown }): string[] {
    const line = `${by}: ${String(value)}`;
    if (name === null && this.lines.has(line)) return [`the line "${line}" was said twice`];
    if (name === null) this.lines.add(line);
    return [];
  }

  #faultsOf(group: StoredGroup): string[] {
    const { id, kind, mode, seats, host } = group;
    const accounts = accountsIn(group);
    const most = kind === 'party' ? PARTY_SEATS : mode === 'table' ? TABLE_SEATS : 8;
    const found: string[] = [];
    if (accounts.length > most) found.push(`the ${kind} ${id} is overfull`);
    if (!seats[host]) found.push(`the ${kind} ${id} has no host`);
    for (const account of accounts) {
      if (this.groupsOf(account, kind).length > 1 || accounts.indexOf(account) !== accounts.lastIndexOf(account))
        found.push(`${account} has two seats in a ${kind}`);
      if (!this.players.has(account)) found.push(`${account} is in the ${kind} ${id}, but not online`);
    }
    for (const seat of kind === 'party' ? seats : []) {
      const room = seat && (this.groupsOf(seat.account, 'room').at(0)?.id ?? null);
      if (seat && room !== (seat.sitsOut ? null : group.room)) found.push(`the party ${id} is split`);
    }
    for (const { group: of, name, holder } of this.values.values())
      if (of === id && holder !== null && !accounts.includes(holder))
        found.push(`${holder} has left, but holds ${name}`);
    return found;
  }
}

export function accountsIn({ seats }: StoredGroup): string[] {
  return seats.filter((seat) => seat !== null).map(({ account }) => account);
}
