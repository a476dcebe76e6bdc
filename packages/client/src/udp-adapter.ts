import { createSocket, type Socket } from 'node:dgram';
import type { Game } from '@fraynet/schema';
import {
  formatIp,
  InvalidTokenError,
  PacketBatch,
  PacketOutbox,
  parseIp,
  portableCipher,
  readToken,
  type Limits,
} from '@fraynet/transport';
import type { Client } from './client-api.ts';
import { ClientCore } from './client-core.ts';
import { ConnectError, type Disconnect } from './errors.ts';
import { gameClient } from './game-client.ts';

const POLL_MS = 10;
/** No frame is this old, so a time that is this far off is from another clock. */
const MAX_CLOCK_GAP_MS = 60_000;

export interface ConnectOptions {
  /** A connect token: its 2,048 bytes, or those in base64. It works once. */
  readonly token: Uint8Array | string;
  /** The most that it wants to be sent; see `Client.limit`. */
  readonly limits?: Limits;
  /** Gets what the game's step and listeners throw. By default that is an uncaught exception. */
  readonly onError?: (error: unknown) => void;
}

/** One socket for each family of addresses, made when the first datagram needs it. A row's socket is its family. */
class Sockets {
  readonly #sockets = new Map<number, Socket>();
  readonly #onDatagram: (batch: PacketBatch) => void;
  readonly #received = new PacketBatch(1);
  #sending = 0;
  #isClosing = false;

  constructor(onDatagram: (batch: PacketBatch) => void) {
    this.#onDatagram = onDatagram;
  }

  send(batch: PacketBatch): void {
    for (let row = 0; row < batch.count && !this.#isClosing; row++) {
      const address = batch.address(row);
      if (address.port === 0) continue;
      this.#sending++;
      // The send is asynchronous, so it gets a copy. One that fails is a lost datagram like any other.
      this.#socketFor(address.family).send(batch.datagram(row).slice(), address.port, formatIp(address), () => {
        this.#sending--;
        this.#closeIfIdle();
      });
    }
  }

  /** Closes once the last datagrams, which say goodbye, have left. */
  close(): void {
    this.#isClosing = true;
    this.#closeIfIdle();
  }

  #closeIfIdle(): void {
    if (!this.#isClosing || this.#sending > 0) return;
    for (const socket of this.#sockets.values()) socket.close();
    this.#sockets.clear();
  }

  #socketFor(family: 4 | 6): Socket {
    let socket = this.#sockets.get(family);
    if (socket) return socket;
    // Node's own lookup answers in a later turn, which would hold each input back until its frame has been drawn.
    socket = createSocket({
      type: family === 4 ? 'udp4' : 'udp6',
      lookup: (ip, _options, found) => found(null, ip, family),
    });
    // A host without this family fails here. The handshake then times out, and tries the token's next address.
    socket.on('error', () => undefined).unref();
    socket.on('message', (datagram, { address, port }) => {
      const batch = this.#received;
      batch.count = 0;
      batch.setDatagram(batch.add(family), datagram);
      batch.setAddress(0, { ...parseIp(address.replace(/%.*/, '')), port });
      this.#onDatagram(batch);
    });
    this.#sockets.set(family, socket);
    return socket;
  }
}

function throwUncaught(error: unknown): void {
  queueMicrotask(() => {
    throw error;
  });
}

/** Joins the world over UDP. Resolves once the player's own entity has arrived, or rejects with a `ConnectError`. */
export function connect<G extends Game>(
  game: G,
  { token, limits, onError = throwUncaught }: ConnectOptions,
): Promise<Client<G>> {
  return new Promise((resolve, reject) => {
    const bytes = typeof token === 'string' ? Buffer.from(token, 'base64') : token;
    let protocolId: bigint;
    try {
      ({ protocolId } = readToken(bytes));
    } catch (error) {
      throw error instanceof InvalidTokenError
        ? new ConnectError({ reason: 'token-invalid', detail: error.message })
        : error;
    }
    // A datagram lies unread only while the event loop is busy, so for no longer than it has been since this.
    let drainedBusyMs = busyMs();
    const cipher = portableCipher(protocolId);
    const sockets = new Sockets((batch) => {
      core.classify(batch, 0);
      cipher.open(batch);
      core.handle(batch, 0, performance.now(), Math.max(0, Math.floor(busyMs() - drainedBusyMs)));
      outbox.flush();
    });
    const outbox = new PacketOutbox(cipher, (batch) => sockets.send(batch), 16);
    let onClosed: (disconnect: Disconnect) => void;
    const closed = new Promise<Disconnect>((resolveClosed) => (onClosed = resolveClosed));
    let hasJoined = false;

    const core: ClientCore = new ClientCore({
      game,
      token: bytes,
      limits,
      outbox,
      socketFor: (family) => family,
      nowMs: performance.now(),
      onError,
      onOwnState() {
        if (!hasJoined) resolve(gameClient(core, { closed, beforeUpdate, flush: () => outbox.flush() }));
        hasJoined = true;
      },
      onDisconnect(disconnect) {
        clearInterval(poller);
        outbox.flush();
        sockets.close();
        onClosed(disconnect);
        if (!hasJoined) reject(new ConnectError(disconnect));
      },
    });
    function beforeUpdate(nowMs: number): void {
      checkClock(nowMs);
      core.setTime(performance.now());
    }
    // After a long frame, the datagrams that are waiting must be read before anything can time out.
    const poller = setInterval(() => {
      const beforeReadingBusyMs = busyMs();
      setImmediate(() => {
        drainedBusyMs = beforeReadingBusyMs;
        core.poll(performance.now());
        outbox.flush();
      });
    }, POLL_MS);
  });
}

/** How long the event loop has spent on anything but waiting. */
function busyMs(): number {
  return performance.now() - performance.nodeTiming.idleTime;
}

function checkClock(nowMs: number): void {
  if (Math.abs(nowMs - performance.now()) <= MAX_CLOCK_GAP_MS) return;
  throw new RangeError(`update() takes the time first, as performance.now() gives it, and ${nowMs} is not that`);
}
