import {
  ClientConnection,
  formatAddress,
  InvalidTokenError,
  readToken,
  writeClientRequest,
  type ConnectionOptions,
  type PacketBatch,
  type SparesNotice,
} from '@fraynet/transport';

/** A gateway that has been silent for this long, which is four keep-alives, may be gone. */
export const SILENCE_MS = 1000;
/** The silence must last this much longer, in case the client itself was stalled and has datagrams waiting. */
const CONFIRM_MS = 30;
/** Each gateway gets this long to answer before the next is tried as well. */
const STAGGER_MS = 250;
/**
 * A gateway keeps one handshake for each address, so two at once would undo each other. One gets this long, which is
 * two round trips of a very slow link, before another spare for the same gateway takes its place.
 */
const SAME_GATEWAY_MS = 1500;

/** What is the same for every connection of a session. */
type SharedOptions = Pick<ConnectionOptions, 'outbox' | 'socketFor' | 'greeting' | 'events'>;

interface Spare {
  readonly token: Uint8Array;
  readonly gateway: string;
}

/** A list of one, or of none if the token cannot be read. */
function sparesOf(token: Uint8Array): Spare[] {
  try {
    return [{ token, gateway: readToken(token).addresses.map(formatAddress).join() }];
  } catch (error) {
    if (error instanceof InvalidTokenError) return [];
    throw error;
  }
}

/**
 * Moves a session to a new connection, with the spare tokens that its gateway has given it: when the old one falls
 * silent, or the gateway says so. The old one stays in use until a new one is made. Each attempt reports to the session's
 * own `events`, whose owner calls `adopt` or `forget`.
 */
export class Resumer {
  readonly #options: SharedOptions;
  readonly #attempts = new Map<ClientConnection, { readonly gateway: string; readonly startMs: number }>();
  /** By row of the batch that is being read: the connection whose key opened it, which must also handle it. */
  readonly #routes = new Map<number, ClientConnection>();
  #spares: Spare[] = [];
  #isMoving = false;
  /** Whether it has used spares that no gateway knows to replace. */
  #hasSpent = false;
  /** Undefined while all is well. */
  #nextTryMs: number | undefined;

  constructor(options: SharedOptions) {
    this.#options = options;
  }

  get isActive(): boolean {
    return this.#nextTryMs !== undefined || this.#attempts.size > 0;
  }

  take({ spares, shouldMove }: SparesNotice): void {
    this.#spares = spares.flatMap(sparesOf);
    this.#isMoving = shouldMove;
  }

  route(batch: PacketBatch, row: number, current: ClientConnection): ClientConnection {
    const connection = [...this.#attempts.keys()].find((attempt) => attempt.isAwaiting(batch, row)) ?? current;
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
    if (this.#hasSpent && !isWanted) current.sendReliable(writeClientRequest({ kind: 'spares' }), { unordered: true });
    this.#hasSpent &&= isWanted;
    const spare = nowMs >= (this.#nextTryMs ?? Infinity) ? this.#takeSpare(nowMs) : undefined;
    if (spare) {
      this.#nextTryMs = nowMs + STAGGER_MS;
      this.#hasSpent = true;
      this.#try(spare, current.family, nowMs);
    }
    for (const attempt of this.#attempts.keys()) attempt.update(nowMs);
    const isHopeless = this.#spares.length === 0 && this.#attempts.size === 0;
    if (isHopeless) this.#isMoving = false;
    return !(isClosed && isHopeless);
  }

  /** Hands over an attempt that has connected, and gives up the others. */
  adopt(attempt: ClientConnection): void {
    this.#attempts.delete(attempt);
    // Until the new gateway has sent spares of its own, those that are left are better than none.
    this.stop(this.#spares);
  }

  /** Call for a connection that has ended. Returns whether it was only an attempt. */
  forget(connection: ClientConnection): boolean {
    return this.#attempts.delete(connection);
  }

  stop(keptSpares: Spare[] = []): void {
    for (const attempt of this.#attempts.keys()) attempt.abandon();
    this.#attempts.clear();
    this.#spares = keptSpares;
    this.#isMoving = this.#hasSpent = false;
    this.#nextTryMs = undefined;
  }

  /** The first for a gateway that has not been tried just now. */
  #takeSpare(nowMs: number): Spare | undefined {
    const recent = [...this.#attempts.values()].filter(({ startMs }) => nowMs - startMs < SAME_GATEWAY_MS);
    const index = this.#spares.findIndex(({ gateway }) => !recent.some((attempt) => attempt.gateway === gateway));
    return index < 0 ? undefined : this.#spares.splice(index, 1)[0];
  }

  #try({ token, gateway }: Spare, family: 4 | 6 | undefined, nowMs: number): void {
    for (const [earlier, tried] of this.#attempts)
      if (tried.gateway === gateway && this.#attempts.delete(earlier)) earlier.abandon();
    this.#attempts.set(new ClientConnection({ ...this.#options, token, family, nowMs }), { gateway, startMs: nowMs });
  }
}
