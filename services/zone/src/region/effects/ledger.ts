/*
 * A transfer passes through the two players' saved records, and each side acts only on what it has read of the other's:
 *
 *   1. the sender saves it under `sent`, together with what the game took from the sender;
 *   2. the recipient reads that, and saves a receipt under `received`, together with what the game gave it;
 *   3. the sender reads the receipt, and saves without the transfer, together with any refund;
 *   4. the recipient reads that, and forgets the receipt.
 *
 * A save is written only after its region has committed it, so no crash takes back what the other side has read.
 * It is addressed to one login of the recipient. Once that has ended with no receipt, none can come.
 */
import { isRecord } from '@fraynet/schema';

/** One login of an account. Each login raises the epoch. */
export interface AccountLogin {
  readonly account: string;
  readonly loginEpoch: number;
}

/** The recipient of a transfer that could not be offered. */
export const NOBODY: AccountLogin = { account: '', loginEpoch: 0 };

export interface SentTransfer {
  readonly account: string;
  /** The login epoch of the recipient, under its key in saved players. */
  readonly stay: number;
  readonly id: number;
  readonly name: string;
  /** As `toJson` gives it. */
  readonly data: unknown;
  /** The last of the game's migrations that it has had. Default 0. */
  readonly migration?: number;
}

export interface Receipt {
  readonly account: string;
  readonly id: number;
  readonly accepted: boolean;
}

/** A player's transfers that are under way. A ledger is immutable: each change makes a new one. */
export interface Ledger {
  readonly nextId: number;
  readonly sent: readonly SentTransfer[];
  readonly received: readonly Receipt[];
}

export const EMPTY_LEDGER: Ledger = { nextId: 1, sent: [], received: [] };

/** What the store holds of the other side of a transfer. */
export interface Counterpart extends AccountLogin {
  readonly isOnline: boolean;
  readonly ledger: Ledger;
}

export function isLedger(value: unknown): value is Ledger {
  const isList = (list: unknown, fits: (item: Readonly<Record<string, unknown>>) => boolean): boolean =>
    Array.isArray(list) &&
    list.every(
      (item) => isRecord(item) && typeof item.account === 'string' && typeof item.id === 'number' && fits(item),
    );
  return (
    isRecord(value) &&
    Number.isSafeInteger(value.nextId) &&
    isList(value.sent, ({ name, stay }) => typeof name === 'string' && typeof stay === 'number') &&
    isList(value.received, ({ accepted }) => typeof accepted === 'boolean')
  );
}

/** The accounts whose records must be read for the transfers to finish. */
export function counterpartsOf({ sent, received }: Ledger): Set<string> {
  return new Set([...sent, ...received].map(({ account }) => account));
}
