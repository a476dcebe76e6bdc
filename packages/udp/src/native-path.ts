// The UDP path on the C addon of ../native, and the loading of that addon.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { getSystemErrorName } from 'node:util';
import { errorMessage } from '@fraynet/telemetry';
import { PacketBatch, type Address } from '@fraynet/transport';
import {
  bindError,
  closedError,
  MAX_DRAIN_DATAGRAMS,
  ReceiveBuffer,
  sendDropReason,
  type NativeJoin,
  type UdpOptions,
  type UdpPath,
  type UdpSockets,
} from './sockets.ts';

/**
 * Few enough for the rows and their connections to stay in the processor's cache from reading to handling. The addon
 * fills at most 256 a call.
 */
const RECEIVE_ROWS = 64;
/** The buffer that a shared kernel socket asks for, and what each of its addresses needs: about a second of datagrams. */
const GROUP_BUFFER_BYTES = 8 * 1024 * 1024;
const BUFFER_BYTES_PER_ADDRESS = 64 * 1024;

/** The outcome of a row that `send` sent with segmentation offload. A failure is a negated errno. */
const SENT_BY_GSO = 1;

interface Bound {
  readonly socket: number;
  readonly port: number;
  readonly receiveBufferBytes: number;
}

export interface AddonSockets {
  /** Returns a negated errno on failure. The buffer's size comes back as the kernel reports it. */
  bind(family: number, ip: Uint8Array, port: number, bufferBytes: number): Bound | number;
  /** The same for `count` loopback addresses on one kernel socket, which take the numbers from `socket` on. */
  bindGroup(count: number, bufferBytes: number): Bound | number;
  /** Returns how many rows it filled, and sets `losses` to the kernel's drops and the failed reads since last time. */
  receive(rows: Int32Array, capacity: number, losses: Uint32Array): number;
  /** Writes an outcome for each row, and returns whether GSO is still on. */
  send(rows: Int32Array, count: number, outcomes: Int32Array): boolean;
  unbind(socket: number): void;
  close(): void;
}

export interface AddonCipher {
  seal(rows: Int32Array, count: number): void;
  open(rows: Int32Array, count: number): void;
}

/** The exports of native/addon.c. Each `rows` is the `words` of a PacketBatch. */
export interface Addon {
  readonly SocketSet: new () => AddonSockets;
  readonly Cipher: new (protocolId: bigint) => AddonCipher;
  readonly joinPieces: NativeJoin;
}

/** recvmmsg, sendmmsg with GSO, io_uring across many sockets, and a whole batch sealed or opened in one call. */
export function nativePath(addon: Addon): UdpPath {
  return {
    name: 'native',
    sockets: (options) => new NativeSockets(new addon.SocketSet(), options),
    joinPieces: addon.joinPieces,
    cipher(protocolId) {
      const cipher = new addon.Cipher(protocolId);
      return {
        seal: (batch) => cipher.seal(batch.words, batch.count),
        open: (batch) => cipher.open(batch.words, batch.count),
      };
    },
  };
}

class NativeSockets implements UdpSockets {
  readonly #set: AddonSockets;
  readonly #options: UdpOptions;
  readonly #buffer: ReceiveBuffer;
  readonly #batch = new PacketBatch(RECEIVE_ROWS);
  readonly #losses = new Uint32Array(2);
  #outcomes = new Int32Array(0);
  #gso = true;
  #closed = false;

  constructor(set: AddonSockets, options: UdpOptions) {
    this.#set = set;
    this.#options = options;
    this.#buffer = new ReceiveBuffer(options);
  }

  bind(address: Address): Promise<{ socket: number; address: Address }> {
    if (this.#closed) return Promise.reject(closedError(address));
    const bound = this.#set.bind(address.family, address.ip, address.port, this.#buffer.bytes);
    if (typeof bound === 'number') return Promise.reject(bindError(address, getSystemErrorName(bound)));
    this.#buffer.check(bound.receiveBufferBytes);
    return Promise.resolve({ socket: bound.socket, address: { ...address, port: bound.port } });
  }

  bindLoopbackAddresses(count: number): number[] | undefined {
    const sockets: number[] = [];
    // The first group has one address, and shows how large a buffer the kernel grants.
    for (let size = 1; sockets.length < count && !this.#closed;) {
      const bound = this.#set.bindGroup(Math.min(size, count - sockets.length), GROUP_BUFFER_BYTES);
      if (typeof bound === 'number') break;
      for (let i = 0; i < size && sockets.length < count; i++) sockets.push(bound.socket + i);
      size = Math.ceil(bound.receiveBufferBytes / BUFFER_BYTES_PER_ADDRESS);
    }
    if (sockets.length === count) return sockets;
    for (const socket of sockets) this.unbind(socket);
    return undefined;
  }

  drain(onBatch: (batch: PacketBatch) => void): void {
    const batch = this.#batch;
    const losses = this.#losses;
    for (let drained = 0; drained < MAX_DRAIN_DATAGRAMS; drained += batch.capacity) {
      const count = this.#set.receive(batch.words, batch.capacity, losses);
      if (losses[0] > 0) this.#options.counters.drop('receive-overflow', losses[0]);
      if (losses[1] > 0) this.#options.counters.drop('receive-failed', losses[1]);
      batch.count = count;
      if (count > 0) onBatch(batch);
      if (count < batch.capacity) return;
    }
  }

  send(batch: PacketBatch): void {
    if (batch.count === 0) return;
    const { counters, log } = this.#options;
    if (this.#outcomes.length < batch.capacity) this.#outcomes = new Int32Array(batch.capacity);
    const outcomes = this.#outcomes;
    const gso = this.#set.send(batch.words, batch.count, outcomes);

    let segmented = 0;
    for (let row = 0; row < batch.count; row++) {
      if (outcomes[row] === SENT_BY_GSO) segmented++;
      else if (outcomes[row] < 0) counters.drop(sendDropReason(getSystemErrorName(outcomes[row])));
    }
    if (segmented > 0) counters.add('udp_gso_datagrams', segmented);
    if (this.#gso && !gso) log.warn({}, 'the kernel or network device refuses UDP GSO, so sending costs more CPU');
    this.#gso = gso;
  }

  unbind(socket: number): void {
    this.#set.unbind(socket);
  }

  close(): Promise<void> {
    this.#closed = true;
    this.#set.close();
    return Promise.resolve();
  }
}

export function addonFile(packageRoot: string): string {
  const name = process.env.FRAYNET_SANITIZED === '1' ? 'sanitized-udp.node' : 'udp.node';
  return join(packageRoot, 'packages/udp/native/build', name);
}

/** Throws an error that says why the addon cannot be used, and what to do. */
export function loadAddon(packageRoot: string): Addon {
  if (process.platform !== 'linux') {
    throw new Error(`the UDP addon needs Linux, and this is ${process.platform}`);
  }
  const file = addonFile(packageRoot);
  const remedy = `build it with: node ${join(packageRoot, 'scripts/build-addon.mjs')}`;
  if (!existsSync(file)) throw new Error(`the UDP addon is not built; ${remedy}`);
  try {
    const addon = createRequire(import.meta.url)(file) as Addon;
    // An OpenSSL without the cipher must show now, while the other path can still be chosen.
    new addon.Cipher(0n);
    return addon;
  } catch (cause) {
    throw new Error(`the UDP addon does not load (${errorMessage(cause)}); ${remedy}`, { cause });
  }
}
