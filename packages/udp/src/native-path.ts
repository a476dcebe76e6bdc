import { getSystemErrorName } from 'node:util';
import { PacketBatch, type Address } from '@fraynet/transport';
import { SENT_BY_GSO, type Addon, type AddonSockets } from './addon.ts';
import { ReceiveBuffer } from './receive-buffer.ts';
import { bindError, closedError, sendDropReason } from './socket-failures.ts';
import { MAX_DRAIN_DATAGRAMS, type UdpOptions, type UdpPath, type UdpSockets } from './udp.ts';

/**
 * Few enough for the rows and their connections to stay in the processor's cache from reading to handling. The addon
 * fills at most 256 a call.
 */
const RECEIVE_ROWS = 64;
/** What a group asks for, and what each of its addresses needs of that: about a second of datagrams. */
const GROUP_BUFFER_BYTES = 8 * 1024 * 1024;
const BUFFER_BYTES_PER_ADDRESS = 64 * 1024;

/** recvmmsg, sendmmsg with GSO, io_uring across many sockets, and a whole batch sealed or opened in one call. */
export function nativePath(addon: Addon): UdpPath {
  return {
    name: 'native',
    sockets: (options) => new NativeSockets(new addon.SocketSet(), options),
    joinPieces: addon.joinPieces,
    cipher(protocolId) {
      const cipher = new addon.Cipher(protocolId);
      return {
        seal(batch) {
          cipher.seal(batch.words, batch.count);
        },
        open(batch) {
          cipher.open(batch.words, batch.count);
        },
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
    // The first shows how large a buffer the kernel grants.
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
