// The UDP path on node:dgram and libsodium, for machines without the addon.
import { createSocket, type RemoteInfo, type Socket } from 'node:dgram';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { errorCode } from '@fraynet/telemetry';
import {
  formatIp,
  PacketBatch,
  parseIp,
  ROW_DATAGRAM_BYTES,
  rowCipher,
  TAG_BYTES,
  type Address,
  type Aead,
  type TokenAead,
} from '@fraynet/transport';
import {
  bindError,
  closedError,
  MAX_DRAIN_DATAGRAMS,
  ReceiveBuffer,
  sendDropReason,
  type UdpOptions,
  type UdpPath,
  type UdpSockets,
} from './sockets.ts';

const BATCH_ROWS = 256;
/** While the kernel's send buffer is full, Node queues without limit; past this many, a datagram is stale anyway. */
const MAX_QUEUED_SENDS = 1024;
const MAPPED_PREFIX = '::ffff:';

interface Endpoint {
  readonly number: number;
  readonly family: 4 | 6;
  readonly socket: Socket;
}

interface Arrival {
  readonly endpoint: Endpoint;
  readonly datagram: Uint8Array;
  readonly peer: RemoteInfo;
}

/** node:dgram and libsodium: a call for each datagram, but nothing to compile. */
export function dgramPath(): UdpPath {
  return {
    name: 'dgram',
    sockets: (options) => new DgramSockets(options),
    cipher: (protocolId) => rowCipher(protocolId, loadSodiumAeads().chacha),
  };
}

class DgramSockets implements UdpSockets {
  readonly #counters: UdpOptions['counters'];
  readonly #buffer: ReceiveBuffer;
  readonly #batch = new PacketBatch(BATCH_ROWS);
  readonly #endpoints: (Endpoint | undefined)[] = [];
  /** Holds what one drain may take; a datagram that finds it full is dropped. */
  readonly #arrivals: Arrival[] = [];
  #closed = false;

  constructor(options: UdpOptions) {
    this.#counters = options.counters;
    this.#buffer = new ReceiveBuffer(options);
  }

  async bind(address: Address): Promise<{ socket: number; address: Address }> {
    const socket = await listen(address);
    if (this.#closed) {
      socket.close();
      throw closedError(address);
    }
    this.#sizeBuffers(socket);

    const free = this.#endpoints.indexOf(undefined);
    const endpoint = { number: free < 0 ? this.#endpoints.length : free, family: address.family, socket };
    this.#endpoints[endpoint.number] = endpoint;
    socket.on('message', (datagram, peer) => this.#enqueue(endpoint, datagram, peer));
    socket.on('error', () => this.#counters.drop('receive-failed'));
    return { socket: endpoint.number, address: { ...address, port: socket.address().port } };
  }

  drain(onBatch: (batch: PacketBatch) => void): void {
    const batch = this.#batch;
    while (this.#arrivals.length > 0) {
      batch.count = 0;
      for (const { endpoint, datagram, peer } of this.#arrivals.splice(0, batch.capacity)) {
        // The number of a socket that was unbound meanwhile may already be another's.
        if (this.#endpoints[endpoint.number] !== endpoint) continue;
        const row = batch.add(endpoint.number);
        batch.setAddress(row, peerAddress(peer));
        batch.setDatagram(row, datagram);
      }
      if (batch.count > 0) onBatch(batch);
    }
  }

  send(batch: PacketBatch): void {
    for (let row = 0; row < batch.count; row++) {
      const code = this.#sendRow(batch, row);
      if (code !== undefined) this.#counters.drop(sendDropReason(code));
    }
  }

  unbind(socket: number): void {
    this.#endpoints[socket]?.socket.close();
    if (socket in this.#endpoints) this.#endpoints[socket] = undefined;
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#arrivals.length = 0;
    const endpoints = this.#endpoints.splice(0).filter((endpoint) => endpoint !== undefined);
    await Promise.all(endpoints.map(({ socket }) => once(socket.close(), 'close')));
  }

  #sizeBuffers(socket: Socket): void {
    try {
      socket.setRecvBufferSize(this.#buffer.bytes);
      socket.setSendBufferSize(this.#buffer.bytes);
    } catch {
      // The BSDs refuse a size that Linux would cap. Either way, reading it back tells.
    }
    this.#buffer.check(socket.getRecvBufferSize());
  }

  #enqueue(endpoint: Endpoint, datagram: Uint8Array, peer: RemoteInfo): void {
    if (this.#arrivals.length === MAX_DRAIN_DATAGRAMS) {
      this.#counters.drop('receive-overflow');
      return;
    }
    // A view would keep all of an oversized datagram alive, up to 64 KiB.
    const kept =
      datagram.length > ROW_DATAGRAM_BYTES ? Buffer.copyBytesFrom(datagram, 0, ROW_DATAGRAM_BYTES) : datagram;
    this.#arrivals.push({ endpoint, datagram: kept, peer });
  }

  /** Refuses what the addon refuses, with the same error code; `Socket.send` would throw on some of it. */
  #sendRow(batch: PacketBatch, row: number): string | undefined {
    const endpoint = this.#endpoints[batch.socket(row)];
    const address = batch.address(row);
    if (!endpoint) return 'EBADF';
    if (batch.length(row) < 0 || batch.length(row) > ROW_DATAGRAM_BYTES) return 'EMSGSIZE';
    if (address.port === 0) return 'EINVAL';
    if (address.family > endpoint.family) return 'EAFNOSUPPORT';
    if (endpoint.socket.getSendQueueCount() >= MAX_QUEUED_SENDS) return 'ENOBUFS';

    const host = (address.family < endpoint.family ? MAPPED_PREFIX : '') + formatIp(address);
    // A copy, because Node may read the bytes after the caller has refilled the batch.
    endpoint.socket.send(Buffer.from(batch.datagram(row)), address.port, host, this.#onSent);
    return undefined;
  }

  readonly #onSent = (error: Error | null): void => {
    if (error) this.#counters.drop(sendDropReason(errorCode(error)));
  };
}

async function listen(address: Address): Promise<Socket> {
  const socket = createSocket({
    type: address.family === 4 ? 'udp4' : 'udp6',
    // Node's own lookup answers on a later tick even for a literal, and a send just before an unbind would be lost.
    lookup: (host, _options, answer) => answer(null, host, address.family),
  });
  const listening = once(socket, 'listening');
  socket.bind({ address: formatIp(address), port: address.port, exclusive: true });
  try {
    await listening;
  } catch (error) {
    socket.close();
    throw bindError(address, errorCode(error));
  }
  // As with the addon's sockets, it is the loop that drains them that keeps the process alive.
  return socket.unref();
}

function peerAddress({ address, port }: RemoteInfo): Address {
  const mapped = address.startsWith(MAPPED_PREFIX) && address.includes('.');
  const { family, ip } = parseIp(mapped ? address.slice(MAPPED_PREFIX.length) : address);
  return { family, ip, port };
}

type Bytes = Uint8Array;
type Cipher = 'xchacha20poly1305' | 'chacha20poly1305';

/** The published types of sodium-native lack some of these. */
type Sodium = Record<
  `crypto_aead_${Cipher}_ietf_encrypt`,
  (box: Bytes, text: Bytes, associated: Bytes, unused: null, nonce: Bytes, key: Bytes) => number
> &
  Record<
    `crypto_aead_${Cipher}_ietf_decrypt`,
    (text: Bytes, unused: null, box: Bytes, associated: Bytes, nonce: Bytes, key: Bytes) => number
  >;

/** libsodium's ciphers. They are loaded on demand, since this throws where sodium-native has no build. */
export function loadSodiumAeads(): TokenAead {
  const sodium = createRequire(import.meta.url)('sodium-native') as Sodium;
  return { xchacha: aeadOf(sodium, 'xchacha20poly1305'), chacha: aeadOf(sodium, 'chacha20poly1305') };
}

function aeadOf(sodium: Sodium, cipher: Cipher): Aead {
  const encrypt = sodium[`crypto_aead_${cipher}_ietf_encrypt`];
  const decrypt = sodium[`crypto_aead_${cipher}_ietf_decrypt`];
  return {
    seal(box, associated, nonce, key) {
      encrypt(box, box.subarray(0, -TAG_BYTES), associated, null, nonce, key);
    },
    open(box, associated, nonce, key) {
      try {
        decrypt(box.subarray(0, -TAG_BYTES), null, box, associated, nonce, key);
        return true;
      } catch {
        return false;
      }
    },
  };
}
