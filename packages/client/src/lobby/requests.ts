import {
  MAX_LISTED,
  MAX_NAME_LENGTH,
  MAX_PENDING_REQUESTS,
  MAX_REQUEST_BYTES,
  writeJson,
  type Action,
  type ClientMessage,
  type OnlineQuery,
  type OwnView,
  type Presence,
} from '@fraynet/rooms';
import { isRecord, shown } from '@fraynet/schema';
import type { LobbyParcel } from '@fraynet/transport';
import { LobbyError, type LobbyFailure } from './lobby-api.ts';

/** What a party, a room and their values need of the lobby's client. */
export interface LobbyLine {
  readonly account: string;
  readonly isConnected: boolean;
  readonly nowMs: number;
  readonly clusterMs: number;
  /** The room that the player is in now. */
  readonly room: object | undefined;
  readonly onError: (error: unknown) => void;
  /** Sends the reliable values that have waited, and then this. */
  request(action: Action): Promise<void>;
  /** For those values. `onSettled` is called at that moment, where a promise would wait. */
  write(action: Action, onSettled: () => void): Promise<void>;
  /** For the library's own requests. */
  attempt(action: Action, done?: (failure: LobbyFailure | undefined) => void): void;
  send(parcel: LobbyParcel, isReliable: boolean): void;
  /** Rises with each call. */
  nextCount(): number;
}

const TIMEOUT_MS = 15_000;

/** Gets an error, or else a search's players. */
export type Settle = (outcome: LobbyError | readonly Presence[] | undefined) => void;

interface Pending {
  readonly bytes: Uint8Array;
  readonly isSearch: boolean;
  readonly byMs: number;
  readonly settle: Settle;
  wasSent: boolean;
}

/** Keeps each request until its outcome, and sends it again to each new lobby, which runs it at most once. */
export class Requests {
  /** Undefined while no lobby serves this client. */
  #send: ((bytes: Uint8Array) => void) | undefined;
  readonly #pending = new Map<number, Pending>();
  #sequence = 0;
  #ending: LobbyError | undefined;

  get size(): number {
    return this.#pending.size;
  }

  add(body: { action: Action } | { query: OnlineQuery }, nowMs: number, settle: Settle): void {
    const sequence = ++this.#sequence;
    const [oldest = sequence] = this.#pending.keys();
    const isSearch = 'query' in body;
    const message: ClientMessage = isSearch
      ? { type: 'online', id: sequence, ...body }
      : { type: 'request', sequence, oldest, ...body };
    const bytes = writeJson(message);
    if (this.#ending) settle(this.#ending);
    else if (bytes.length > MAX_REQUEST_BYTES)
      settle(new LobbyError('too-long', `a request has at most ${MAX_REQUEST_BYTES} bytes`));
    else if (this.#pending.size >= MAX_PENDING_REQUESTS)
      settle(new LobbyError('too-many-pending', `${MAX_PENDING_REQUESTS} earlier requests are unanswered`));
    else {
      this.#pending.set(sequence, {
        bytes,
        isSearch,
        byMs: nowMs + TIMEOUT_MS,
        settle,
        wasSent: this.#send !== undefined,
      });
      this.#send?.(bytes);
    }
  }

  connect(send: (bytes: Uint8Array) => void): void {
    this.#send = send;
    for (const pending of this.#pending.values()) {
      pending.wasSent = true;
      send(pending.bytes);
    }
  }

  disconnect(): void {
    this.#send = undefined;
  }

  takeOutcomes({ done, refusals }: OwnView): void {
    for (const [sequence, { isSearch }] of this.#pending) {
      const refusal = refusals.find(([refused]) => refused === sequence);
      if (sequence <= done && !isSearch) this.settle(sequence, refusal && new LobbyError(refusal[1], refusal[2]));
    }
  }

  settle(sequence: number, outcome: Parameters<Settle>[0]): void {
    const pending = this.#pending.get(sequence);
    this.#pending.delete(sequence);
    pending?.settle(outcome);
  }

  expire(nowMs: number): void {
    for (const [sequence, { byMs, wasSent }] of this.#pending) {
      if (nowMs < byMs) return;
      const unsent = 'no lobby has answered; check that one runs, with a game that exports `lobby`';
      this.settle(
        sequence,
        wasSent ? unknown('the lobby did not answer in time') : new LobbyError('unavailable', unsent),
      );
    }
  }

  /** The lobby no longer knows which of them it has run. */
  abandonSent(): void {
    for (const [sequence, { wasSent }] of this.#pending)
      if (wasSent) this.settle(sequence, unknown('the lobby had taken the player for gone'));
  }

  reopen(): void {
    this.#ending = undefined;
  }

  /** Refuses all that are unsent, now and until `reopen`. */
  end(ending: LobbyError): void {
    this.#ending = ending;
    for (const [sequence, { wasSent }] of this.#pending)
      this.settle(sequence, wasSent ? unknown(ending.message) : ending);
  }
}

function unknown(why: string): LobbyError {
  return new LobbyError('outcome-unknown', `it may or may not have run, as ${why}`);
}

/** A lobby answers a wrong search with nobody, which a game would take for the truth. Throws `LobbyError`. */
export function checkOnlineQuery(query: unknown): void {
  if (!isRecord(query)) refuse('a search', 'an object', query);
  const { accounts = [], lookingFor = true } = query;
  if (!Array.isArray(accounts) || accounts.length > MAX_LISTED || !accounts.every(isName))
    refuse('accounts', `an array of up to ${MAX_LISTED} accounts`, accounts);
  if (lookingFor !== true && !isName(lookingFor)) refuse('lookingFor', 'a mode or true', lookingFor);
}

function isName(value: unknown): boolean {
  return typeof value === 'string' && value.length <= MAX_NAME_LENGTH;
}

function refuse(what: string, wanted: string, value: unknown): never {
  throw new LobbyError('invalid', `${what} must be ${wanted}, not ${shown(value)}`);
}
