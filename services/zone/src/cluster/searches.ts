/*
 * Finds which region has an account, by asking every zone.
 *
 * A record lags behind its player, so an account whose record says that it is in the world may be loaded again only once
 * it is certain that no region has it. That takes three things of one round of asking:
 *
 *   - every region has answered, and none is unreadable;
 *   - none has handed that login off lately, since it could have slipped from one that answered late to one that answered early;
 *   - the store shows, after the answers, that each came from its region's true owner.
 */
import {
  BEACON_MS,
  Phase,
  ZONES_SUBJECT,
  type BusCodec,
  type RegionClaim,
  type Search,
  type SearchAnswer,
} from '@fraynet/bus';
import { StoreError, type StorePort } from '@fraynet/store';
import { wait, type Job, type Jobs } from '../storage/jobs.ts';
import { readEpochs } from '../storage/region-record.ts';
import { DamagedError } from '../storage/zone-store.ts';

const MAX_ACCOUNTS = 4096;
/** Answers to a round are waited for this long, so that a slow bus still ends one. */
const OPEN_MS = 2000;
/** A search fails if this many rounds have not settled it. */
const MAX_ROUNDS = 200;

/** A region; or `unsure` if the account was not found, but may be somewhere. */
export type Place = number | 'nowhere' | 'unsure';

interface Ask {
  readonly account: string;
  /** Zero if `unsure` is answer enough. */
  readonly loginEpoch: number;
  readonly done: (place: Place | Error) => void;
  rounds: number;
}

interface Round {
  readonly startMs: number;
  readonly asks: readonly Ask[];
  /** The epoch under which each region has answered. */
  readonly epochs: Map<number, number>;
  /** The accounts that some region has handed off lately. */
  readonly passed: Set<string>;
}

interface SearchPorts {
  readonly bus: BusCodec;
  readonly store: StorePort;
  readonly jobs: Jobs;
  regionCount(): number;
  /** The store has shown that a region has a later epoch than the one that answered for it. */
  onLaterEpoch(region: number, epoch: number): void;
}

/** A running region, as a search sees it. */
export interface Searched {
  readonly region: number;
  /** Where the account is, if this region has it or has it in a handoff. */
  whereIs(account: string): number | undefined;
  /** Whether it has handed that login off lately. */
  hasPassed(account: string, loginEpoch: number): boolean;
}

export class Searches {
  readonly #ports: SearchPorts;
  readonly #asks = new Set<Ask>();
  readonly #rounds = new Map<number, Round>();
  #round = 0;
  #dueMs = Infinity;

  constructor(ports: SearchPorts) {
    this.#ports = ports;
  }

  /**
   * Give a record that was read before this call, and write that record only by compare-and-swap. Given only an
   * account, it never says `nowhere`, and needs no store. Throws `StoreError`.
   */
  *locate({ account, stay = 0 }: { readonly account: string; readonly stay?: number }): Job<Place> {
    this.#dueMs = -Infinity;
    return yield* wait<Place>((done) => this.#asks.add({ account, loginEpoch: stay, done, rounds: 0 }));
  }

  update(nowMs: number): void {
    if (nowMs < this.#dueMs) return;
    for (const ask of this.#asks)
      if (++ask.rounds > MAX_ROUNDS) this.#settle(ask, new StoreError('some region does not answer'));
    const asks = [...this.#asks].slice(0, MAX_ACCOUNTS);
    this.#dueMs = asks.length > 0 ? nowMs + BEACON_MS : Infinity;
    for (const [round, { startMs }] of this.#rounds)
      if (asks.length === 0 || nowMs - startMs > OPEN_MS) this.#rounds.delete(round);
    if (asks.length === 0) return;
    const round = (this.#round = (this.#round + 1) >>> 0);
    this.#rounds.set(round, { startMs: nowMs, asks, epochs: new Map(), passed: new Set() });
    const [accounts, loginEpochs] = [asks.map((ask) => ask.account), asks.map((ask) => ask.loginEpoch)];
    this.#ports.bus.publish(ZONES_SUBJECT, { search: { round, accounts, loginEpochs } });
  }

  receive({ round, searched, epochs, accounts, regions, passed }: SearchAnswer, nowMs: number): void {
    const open = this.#rounds.get(round);
    if (!open || nowMs - open.startMs > OPEN_MS) return;
    const found = new Map(accounts.map((account, index) => [account, regions.at(index)]));
    searched.forEach((region, index) => {
      if (region < this.#ports.regionCount())
        open.epochs.set(region, Math.max(epochs.at(index) ?? 0, open.epochs.get(region) ?? 0));
    });
    for (const account of passed) open.passed.add(account);
    for (const ask of open.asks) {
      const region = found.get(ask.account);
      if (region !== undefined) this.#settle(ask, region);
    }
    if (open.epochs.size < this.#ports.regionCount()) return;
    this.#rounds.delete(round);
    const isReadable = ![...open.epochs.values()].includes(0);
    for (const ask of open.asks)
      if (ask.loginEpoch === 0 || !isReadable || open.passed.has(ask.account)) this.#settle(ask, 'unsure');
    const absent = open.asks.filter((ask) => this.#asks.delete(ask));
    if (absent.length > 0) this.#ports.jobs.start(this.#verify(open.epochs, absent));
  }

  *#verify(answered: ReadonlyMap<number, number>, asks: readonly Ask[]): Job {
    let place: Place | Error = 'nowhere';
    try {
      for (const [region, epoch] of (yield* readEpochs(this.#ports.store, this.#ports.regionCount())).entries()) {
        if (epoch <= (answered.get(region) ?? 0)) continue;
        this.#ports.onLaterEpoch(region, epoch);
        place = 'unsure';
      }
    } catch (error) {
      if (!(error instanceof StoreError || error instanceof DamagedError)) throw error;
      place = error instanceof StoreError ? error : 'unsure';
    }
    for (const { done } of asks) done(place);
  }

  #settle(ask: Ask, place: Place | Error): void {
    if (this.#asks.delete(ask)) ask.done(place);
  }
}

/** What a zone's regions know of the wanted accounts. One that has the player outranks one that is sending it on. */
export function answerTo(search: Search, running: readonly Searched[], claims: readonly RegionClaim[]): SearchAnswer {
  const answer = { round: search.round, accounts: [] as string[], regions: [] as number[], passed: [] as string[] };
  search.accounts.forEach((account, index) => {
    const places = running.map((host) => host.whereIs(account));
    const region =
      places.find((place, i) => place === running[i].region) ?? places.find((place) => place !== undefined);
    if (region !== undefined) {
      answer.accounts.push(account);
      answer.regions.push(region);
    } else if (running.some((host) => host.hasPassed(account, search.loginEpochs.at(index) ?? 0))) {
      answer.passed.push(account);
    }
  });
  const searched = claims.filter(({ phase }) => phase === Phase.running || phase === Phase.broken);
  const epochs = searched.map(({ phase, epoch }) => (phase === Phase.running ? epoch : 0));
  return { ...answer, searched: searched.map(({ region }) => region), epochs };
}
