import { expect, test } from 'vitest';
import { parseAddress } from '../address.ts';
import { Frame } from '../link/frames.ts';
import { rowCipher } from '../netcode/ciphers.ts';
import { mintToken } from '../netcode/mint-token.ts';
import { KEEP_ALIVE_BYTES, PacketType, setBodyEnd, writeHeader } from '../netcode/packet.ts';
import { CHALLENGE_BYTES } from '../netcode/tokens.ts';
import { PacketBatch, PacketOutbox } from '../packet-batch.ts';
import { SeededRandom } from '../testing/index.ts';
import { ClientConnection, type ConnectionEvents } from './client-connection.ts';
import { slabOf } from './client-slot.ts';

const GATEWAY = parseAddress('192.0.2.1:1');
const cipher = rowCipher(0n, { seal: () => undefined, open: () => true });
const random = new SeededRandom(1).bytes;
const ignore = (): void => undefined;

function deliver(connection: ClientConnection, type: PacketType, sequence: number, body: ArrayLike<number>): void {
  const batch = new PacketBatch(1);
  batch.setAddress(batch.add(0), GATEWAY);
  const at = writeHeader(batch, 0, type, sequence, 0);
  batch.bytes.set(body, at);
  setBodyEnd(batch, 0, at + body.length);
  connection.classify(batch, 0);
  cipher.open(batch);
  connection.handle(batch, 0, 0);
}

function challenged(outbox: PacketOutbox, onBatch: ConnectionEvents['onBatch'] = ignore): ClientConnection {
  const token = mintToken({ privateKey: random(32), protocolId: 0n, random, nowUnixSeconds: 0, addresses: [GATEWAY] });
  const events = { onConnect: ignore, onBatch, onMessage: ignore, onDisconnect: ignore };
  const connection = new ClientConnection({ token, outbox, socketFor: () => 0, events, nowMs: 0 });
  connection.update(0);
  deliver(connection, PacketType.challenge, 9, new Uint8Array(CHALLENGE_BYTES));
  return connection;
}

function connected(outbox: PacketOutbox, onBatch?: ConnectionEvents['onBatch']): ClientConnection {
  const connection = challenged(outbox, onBatch);
  deliver(connection, PacketType.keepAlive, 0, new Uint8Array(KEEP_ALIVE_BYTES));
  expect(connection.state).toBe('connected');
  return connection;
}

test('however a connection ends, its slot goes to the next', () => {
  const outbox = new PacketOutbox(cipher, ignore, 4);
  for (let i = 0; i < 3; i++) {
    challenged(outbox).close();
    connected(outbox).close();
    connected(outbox).update(60_000);
    deliver(connected(outbox), PacketType.payload, 1, [Frame.close, 3]);
  }
  expect(slabOf(outbox).size).toBe(1);
});

test("a packet whose handler replaces its connection leaves nothing in the successor's slot", () => {
  const types: number[] = [];
  const outbox = new PacketOutbox(cipher, (batch) => types.push(batch.datagram(0)[0] & 0xf), 1);
  const successors: ClientConnection[] = [];
  const first = connected(outbox, () => {
    first.close();
    successors.push(connected(outbox));
  });
  deliver(first, PacketType.payload, 1, [Frame.unreliable, 7]);
  successors[0].update(1);
  outbox.flush();
  // Had it inherited the packet, it would owe an ack.
  expect([slabOf(outbox).size, types.at(-1)]).toEqual([1, PacketType.keepAlive]);
});
