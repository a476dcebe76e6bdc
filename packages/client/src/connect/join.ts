import type { Game } from '@fraynet/schema';
import {
  InvalidTokenError,
  PacketBatch,
  PacketOutbox,
  portableCipher,
  readToken,
  TOKEN_BYTES,
  type Address,
  type Limits,
} from '@fraynet/transport';
import type { Client } from '../api/client.ts';
import { ConnectError, type Disconnect } from '../api/errors.ts';
import { ClientCore } from '../client-core.ts';
import { gameClient } from './game-client.ts';

/** How often a host calls `onPoll`. */
export const POLL_MS = 10;
/** No frame is this old, so a time that is this far off is from another clock. */
const MAX_CLOCK_GAP_MS = 60_000;

/**
 * The options of `connect`.
 *
 * @example
 * const client = await connect(game, { token, limits: { sendHz: 15 }, onError: console.error });
 */
export interface ConnectOptions {
  /** A connect token: its 2,048 bytes, or those in base64. It works once. */
  readonly token: Uint8Array | string;
  /**
   * The most that it wants to be sent; see `Client.limit`.
   * @defaultValue no limits
   */
  readonly limits?: Limits;
  /**
   * Gets what the game's step and listeners throw.
   * @defaultValue rethrows it as an uncaught exception
   */
  readonly onError?: (error: unknown) => void;
  /**
   * In a browser, the URL of the gateway at an address such as `203.0.113.5:7777`.
   * @defaultValue `ws://` and the address
   */
  readonly gatewayUrl?: (address: string) => string;
}

export interface WireEvents {
  /** It may have lain unread for up to `blindMs`, a whole number. */
  readonly onDatagram: (datagram: Uint8Array, from: Address, blindMs: number) => void;
  /** Call it only after the waiting datagrams have been read, or a long frame would look like a silent gateway. */
  readonly onPoll: () => void;
  /** Ends the session from outside. */
  readonly onEnd: (disconnect: Disconnect) => void;
}

export interface Wire {
  /** It may keep the datagram. One that cannot be sent is lost like any other. */
  send(datagram: Uint8Array<ArrayBuffer>, to: Address): void;
  /** Lets the last datagrams, which say goodbye, leave first. */
  close(): void;
}

/** What a session needs of the place that it runs in. */
export interface Host {
  readonly nowMs: () => number;
  open(events: WireEvents): Wire;
}

export interface Joined<G extends Game> {
  readonly client: Client<G>;
  readonly core: ClientCore;
}

/** Resolves once the player's own entity has arrived, or rejects with a `ConnectError`. */
export function join<G extends Game>(game: G, options: ConnectOptions, host: Host): Promise<Joined<G>> {
  return new Promise((resolve, reject) => {
    const { limits, onError = throwUncaught } = options;
    const { token, protocolId } = openToken(options.token);
    const cipher = portableCipher(protocolId);
    const received = new PacketBatch(1);
    const outbox = new PacketOutbox(cipher, send, 16);
    let onClosed: (disconnect: Disconnect) => void;
    const closed = new Promise<Disconnect>((resolveClosed) => (onClosed = resolveClosed));
    let hasJoined = false;

    const core: ClientCore = new ClientCore({
      game,
      token,
      limits,
      outbox,
      socketFor: (family) => family,
      nowMs: host.nowMs(),
      onError,
      onOwnState() {
        if (hasJoined) return;
        hasJoined = true;
        resolve({ core, client: gameClient(core, { closed, beforeUpdate, flush: () => outbox.flush() }) });
      },
      onDisconnect(disconnect) {
        outbox.flush();
        wire.close();
        onClosed(disconnect);
        if (!hasJoined) reject(new ConnectError(disconnect));
      },
    });
    const wire = host.open({
      onDatagram(datagram, from, blindMs) {
        received.count = 0;
        received.setDatagram(received.add(from.family), datagram);
        received.setAddress(0, from);
        core.classify(received, 0);
        cipher.open(received);
        core.handle(received, 0, host.nowMs(), blindMs);
        outbox.flush();
      },
      onPoll() {
        core.poll(host.nowMs());
        outbox.flush();
      },
      onEnd: (disconnect) => core.close(disconnect),
    });

    function send(batch: PacketBatch): void {
      for (let row = 0; row < batch.count; row++) wire.send(batch.datagram(row).slice(), batch.address(row));
    }
    function beforeUpdate(frameMs: number): void {
      const nowMs = host.nowMs();
      if (!(Math.abs(frameMs - nowMs) <= MAX_CLOCK_GAP_MS))
        throw new RangeError(
          `update() takes the time first, as performance.now() gives it, and ${frameMs} is not that`,
        );
      core.advanceTime(nowMs);
    }
  });
}

function openToken(given: Uint8Array | string): { token: Uint8Array; protocolId: bigint } {
  try {
    const token = bytesOf(given);
    return { token, protocolId: readToken(token).protocolId };
  } catch (error) {
    throw error instanceof InvalidTokenError
      ? new ConnectError({ reason: 'token-invalid', detail: error.message })
      : error;
  }
}

/** Bytes that are long enough to be base64 are a file of it that was read with no encoding. */
function bytesOf(given: Uint8Array | string): Uint8Array {
  if (typeof given === 'string') return fromBase64(given);
  return given.length >= (4 * TOKEN_BYTES) / 3 ? fromBase64(new TextDecoder().decode(given)) : given;
}

/** In either alphabet, and with any white space, which includes a file's byte-order mark. */
function fromBase64(text: string): Uint8Array {
  try {
    const standard = text.replace(/\s/g, '').replaceAll('-', '+').replaceAll('_', '/');
    return Uint8Array.from(atob(standard), (byte) => byte.charCodeAt(0));
  } catch {
    throw new InvalidTokenError('the token is text, but not base64');
  }
}

function throwUncaught(error: unknown): void {
  queueMicrotask(() => {
    throw error;
  });
}
