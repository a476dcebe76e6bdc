import {
  MAX_PENDING_REQUESTS,
  MAX_REQUEST_BYTES,
  queryProblem,
  writeJson,
  type Action,
  type ClientMessage,
  type OnlineQuery,
  type OwnView,
  type Presence,
} from '@fraynet/rooms';
import { LobbyError } from './lobby-api.ts';

const TIMEOUT_MS = 15_000;

/** Is called once, with an error, with a search's players, or with nothing for an action that has run. */
type Settle = (outcome?: LobbyError | readonly Presence[]) => void;

interface Pending {
  readonly bytes: Uint8Array;
  readonly isSearch: boolean;
  readonly dueMs: number;
  readonly settle: Settle;
  wasSent: boolean;
}

/** Keeps each request until its outcome comes, and sends it again to each new lobby, which runs it at most once. */
export class Requests {
  /** Undefined while no lobby serves this client. */
  #send: ((bytes: Uint8Array) => void) | undefined;
  readonly #pending = new Map<number, Pending>();
  #sequence = 0;
  #ending: LobbyError | undefined;

  get size(): number {
    return this.#pending.size;
  }

  /** `onSettled` is called at the very moment of the outcome, whereas the promise's callbacks wait for a microtask. */
  act(action: Action, nowMs: number, onSettled?: () => void): Promise<void> {
    return new Promise((resolve, reject) => {
      const sequence = ++this.#sequence;
      const [oldest = sequence] = this.#pending.keys();
      this.#add({ type: 'request', sequence, oldest, action }, nowMs, (outcome) => {
        onSettled?.();
        if (outcome instanceof LobbyError) reject(outcome);
        else resolve();
      });
    });
  }

  search(query: OnlineQuery, nowMs: number): Promise<readonly Presence[]> {
    return new Promise((resolve, reject) => {
      const problem = queryProblem(query);
      if (problem !== undefined) throw new LobbyError('invalid', problem);
      this.#add({ type: 'online', id: ++this.#sequence, query }, nowMs, (outcome = []) =>
        outcome instanceof LobbyError ? reject(outcome) : resolve(outcome),
      );
    });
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
    for (const [sequence, { dueMs, wasSent }] of this.#pending) {
      if (nowMs < dueMs) return;
      const error = wasSent
        ? unknown('the lobby did not answer in time')
        : new LobbyError('unavailable', 'no lobby has answered; check that one runs, with a game that exports `lobby`');
      this.settle(sequence, error);
    }
  }

  /** Call when the lobby had given the player up, and so cannot tell which of the sent requests it has run. */
  abandonSent(): void {
    for (const [sequence, { wasSent }] of this.#pending)
      if (wasSent) this.settle(sequence, unknown('the lobby had taken the player for gone'));
  }

  reopen(): void {
    this.#ending = undefined;
  }

  /** Fails every pending request, and every new one until `reopen` is called. */
  end(ending: LobbyError): void {
    this.#ending = ending;
    for (const [sequence, { wasSent }] of this.#pending)
      this.settle(sequence, wasSent ? unknown(ending.message) : ending);
  }

  #add(message: ClientMessage, nowMs: number, settle: Settle): void {
    const bytes = writeJson(message);
    if (this.#ending) settle(this.#ending);
    else if (bytes.length > MAX_REQUEST_BYTES)
      settle(new LobbyError('too-long', `a request has at most ${MAX_REQUEST_BYTES} bytes`));
    else if (this.#pending.size >= MAX_PENDING_REQUESTS)
      settle(new LobbyError('too-many-pending', `${MAX_PENDING_REQUESTS} earlier requests are unanswered`));
    else {
      const [isSearch, wasSent] = [message.type === 'online', this.#send !== undefined];
      this.#pending.set(this.#sequence, { bytes, isSearch, dueMs: nowMs + TIMEOUT_MS, settle, wasSent });
      this.#send?.(bytes);
    }
  }
}

function unknown(why: string): LobbyError {
  return new LobbyError('outcome-unknown', `it may or may not have run, as ${why}`);
}
