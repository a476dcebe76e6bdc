// The least that any server on this wire must do: for each player and tick, open one input and seal one datagram.
import { runLoop } from '@fraynet/cluster/adapters';
import { Counters, SHORT_SECONDS } from '@fraynet/telemetry';
import { announceCounters, createLog } from '@fraynet/telemetry/adapters';
import {
  ADDRESS_WORDS,
  Crypto,
  DEFAULT_PROTOCOL_ID,
  finishPacket,
  KEY_BYTES,
  PacketOutbox,
  PacketType,
  parseAddress,
  TAG_BYTES,
  writeHeader,
  type PacketBatch,
} from '@fraynet/transport';
import { loadUdpPath } from '@fraynet/udp';
import { LOOPBACK, type BaselinePlan } from './baseline.ts';

/** These three are the same as in a gateway. */
const READ_INTERVAL_MS = 8;
const RECEIVE_BUFFER_BYTES = 4 * 1024 * 1024;
const OUTBOX_DATAGRAMS = 128;

/** The floor's datagrams say nothing, so their keys need not be secret. */
export const UP_KEY = new Uint8Array(KEY_BYTES).fill(1);
export const DOWN_KEY = new Uint8Array(KEY_BYTES).fill(2);

/** Makes the row a packet of `bytes` in all, to be sealed. Its body is whatever the row held. */
export function fillRow(batch: PacketBatch, row: number, sequence: number, bytes: number, key: Uint8Array): void {
  writeHeader(batch, row, PacketType.payload, sequence, 0);
  finishPacket(batch, row, batch.start(row) + bytes - TAG_BYTES, key);
}

export async function serve({ players, sendHz, datagramBytes }: BaselinePlan): Promise<number[]> {
  const udp = loadUdpPath('native');
  const counters = new Counters();
  const log = createLog({ name: 'floor', level: 'warn', output: process.stderr });
  const sockets = udp.sockets({ log, counters, receiveBufferBytes: RECEIVE_BUFFER_BYTES });
  const { socket, address } = await sockets.bind(parseAddress(`${LOOPBACK}:0`));
  const cipher = udp.cipher(DEFAULT_PROTOCOL_ID);
  const outbox = new PacketOutbox(cipher, sockets.send.bind(sockets), OUTBOX_DATAGRAMS);
  const peers = new Int32Array(players * ADDRESS_WORDS);
  const known = new Set<string>();
  let sequence = 0;

  function receive(batch: PacketBatch): void {
    for (let row = 0; row < batch.count; row++) batch.setKey(row, UP_KEY);
    cipher.open(batch);
    for (let row = 0; row < batch.count && known.size < players; row++) {
      const peer = batch.words.subarray(batch.addressAt(row), batch.addressAt(row) + ADDRESS_WORDS);
      if (batch.crypto(row) !== Crypto.done || known.has(peer.join())) continue;
      peers.set(peer, known.size * ADDRESS_WORDS);
      known.add(peer.join());
    }
  }

  function send(): void {
    for (let player = 0; player < known.size; player++) {
      const row = outbox.add(socket);
      outbox.batch.setAddressWords(row, peers, player * ADDRESS_WORDS);
      fillRow(outbox.batch, row, sequence++, datagramBytes, DOWN_KEY);
    }
    outbox.flush();
    counters.add('datagrams_sent', known.size);
    counters.add('bytes_sent', known.size * datagramBytes);
  }

  const tickSeconds = counters.histogram('tick_seconds', SHORT_SECONDS);
  const tickMs = 1000 / sendHz;
  let dueMs = 0;
  let busyMs = 0;
  runLoop((nowMs) => {
    sockets.drain(receive);
    const isTick = nowMs >= dueMs;
    if (isTick) send();
    busyMs += performance.now() - nowMs;
    if (isTick) {
      tickSeconds.observe(busyMs / 1000);
      busyMs = 0;
      dueMs = Math.max(dueMs + tickMs, nowMs);
    }
    return Math.min(dueMs, nowMs + READ_INTERVAL_MS);
  });
  announceCounters('server', counters);
  return [address.port];
}
