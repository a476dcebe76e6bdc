import {
  ClientConnection,
  type ConnectionEvents,
  type ConnectionOptions,
  type GatewayNotice,
  type PacketBatch,
} from '@fraynet/transport';

/** Four keep-alives. */
export const SILENCE_MS = 1000;
/** A client that has itself been stalled reads what is waiting for it in this time. */
const CONFIRM_MS = 30;
/** Each gateway gets this long to answer before the next is tried as well. */
const STAGGER_MS = 250;

/**
 * Moves a session to a new connection, with the spare tokens that its gateway has given it: when the old one falls
 * silent, or the gateway says so. The old one stays in use until a new one is made.
 */
export class Resumer {
  readonly #options: Pick<ConnectionOptions, 'outbox' | 'socketFor'>;
  readonly #events: ConnectionEvents;
  readonly #onResume: (connection: ClientConnection, nowMs: number) => void;
  readonly #attempts = new Set<ClientConnection>();
  /** By row of the batch in hand. A row must be handled by the connection whose key opened it. */
  readonly #routes = new Map<number, ClientConnection>();
  #spares: Uint8Array[] = [];
  #isMoving = false;
  /** Undefined while all is well. */
  #nextTryMs: number | undefined;

  /** `events` hears from a new connection once `onResume` has been given it. */
  constructor(
    options: Pick<ConnectionOptions, 'outbox' | 'socketFor'>,
    events: ConnectionEvents,
    onResume: (connection: ClientConnection, nowMs: number) => void,
  ) {
    this.#options = options;
    this.#events = events;
    this.#onResume = onResume;
  }

  get isActive(): boolean {
    return this.#nextTryMs !== undefined || this.#attempts.size > 0;
  }

  take({ spares, shouldMove }: GatewayNotice): void {
    this.#spares = [...spares];
    this.#isMoving = shouldMove;
  }

  route(batch: PacketBatch, row: number, current: ClientConnection): ClientConnection {
    const connection = [...this.#attempts].find((attempt) => attempt.isAwaiting(batch, row)) ?? current;
    this.#routes.set(row, connection);
    return connection;
  }

  takeRoute(row: number): ClientConnection | undefined {
    const connection = this.#routes.get(row);
    this.#routes.delete(row);
    return connection;
  }

  /** Returns false if the session has no connection, and no way left to get one. */
  update(current: ClientConnection, nowMs: number): boolean {
    this.#routes.clear();
    const isClosed = current.state === 'closed';
    const isWanted = this.#isMoving || isClosed || nowMs - current.heardMs >= SILENCE_MS;
    this.#nextTryMs = isWanted ? (this.#nextTryMs ?? nowMs + (this.#isMoving ? 0 : CONFIRM_MS)) : undefined;
    const token = nowMs >= (this.#nextTryMs ?? Infinity) ? this.#spares.shift() : undefined;
    if (token) {
      this.#nextTryMs = nowMs + STAGGER_MS;
      this.#try(token, nowMs);
    }
    for (const attempt of this.#attempts) attempt.update(nowMs);
    const isHopeless = this.#spares.length === 0 && this.#attempts.size === 0;
    if (isHopeless) this.#isMoving = false;
    return !(isClosed && isHopeless);
  }

  stop(): void {
    for (const attempt of this.#attempts) attempt.abandon();
    this.#attempts.clear();
    this.#spares = [];
    this.#isMoving = false;
    this.#nextTryMs = undefined;
  }

  #try(token: Uint8Array, nowMs: number): void {
    const events = this.#events;
    const attempt: ClientConnection = new ClientConnection({
      ...this.#options,
      token,
      nowMs,
      events: {
        onConnect: (connectedMs) => {
          // Until the new gateway has sent spares of its own, those that are left are better than none.
          const spares = this.#spares;
          this.#attempts.delete(attempt);
          this.stop();
          this.#spares = spares;
          this.#onResume(attempt, connectedMs);
        },
        onBatch: events.onBatch.bind(events),
        onMessage: events.onMessage.bind(events),
        onDisconnect: (reason, detail) => {
          if (!this.#attempts.delete(attempt)) events.onDisconnect(reason, detail);
        },
      },
    });
    this.#attempts.add(attempt);
  }
}
