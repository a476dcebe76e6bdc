import { BEACON_MS, ZONES_SUBJECT, type BusCodec, type SearchAnswer } from '@fraynet/proto';
import { StoreError } from '../storage/zone-store.ts';

const MAX_ACCOUNTS = 4096;
/** Answers to this many rounds are waited for at once, so that a slow bus still ends one. */
const OPEN_ROUNDS = 20;
/** An ask that no round has settled in this many fails. */
const MAX_ROUNDS = 200;

interface Ask {
  readonly account: string;
  readonly done: (region: number | undefined | Error) => void;
  rounds: number;
}

/** Finds which region has an account, by asking every zone. It is nowhere only if every region has said so. */
export class Searches {
  readonly #bus: BusCodec;
  readonly #regionCount: number;
  readonly #asks = new Set<Ask>();
  readonly #rounds = new Map<number, { readonly asks: readonly Ask[]; readonly searched: Set<number> }>();
  #round = 0;
  #dueMs = Infinity;

  constructor(bus: BusCodec, regionCount: number) {
    this.#bus = bus;
    this.#regionCount = regionCount;
  }

  find(account: string, done: Ask['done']): void {
    this.#asks.add({ account, done, rounds: 0 });
    this.#dueMs = -Infinity;
  }

  update(nowMs: number): void {
    if (nowMs < this.#dueMs) return;
    for (const ask of this.#asks)
      if (++ask.rounds > MAX_ROUNDS) this.#settle(ask, new StoreError('some region does not answer'));
    const asks = [...this.#asks].slice(0, MAX_ACCOUNTS);
    this.#dueMs = asks.length > 0 ? nowMs + BEACON_MS : Infinity;
    if (asks.length === 0) {
      this.#rounds.clear();
      return;
    }
    const round = (this.#round = (this.#round + 1) >>> 0);
    this.#rounds.set(round, { asks, searched: new Set() });
    this.#rounds.delete((round - OPEN_ROUNDS) >>> 0);
    this.#bus.publish(ZONES_SUBJECT, { search: { round, accounts: asks.map(({ account }) => account) } });
  }

  receive({ round, searched, accounts, regions }: SearchAnswer): void {
    const open = this.#rounds.get(round);
    if (!open) return;
    const found = new Map(accounts.map((account, index) => [account, regions.at(index)]));
    for (const region of searched) open.searched.add(region);
    for (const ask of open.asks) {
      const region = found.get(ask.account);
      if (region !== undefined || open.searched.size >= this.#regionCount) this.#settle(ask, region);
    }
  }

  #settle(ask: Ask, result: number | undefined | Error): void {
    if (this.#asks.delete(ask)) ask.done(result);
  }
}
