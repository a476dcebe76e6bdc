// Clients on real UDP, which last until the test ends.
import { fileURLToPath } from 'node:url';
import { runLoop } from '@fraynet/cluster/adapters';
import { Counters } from '@fraynet/telemetry';
import { KEY_HEX, recordingLog } from '@fraynet/test-support';
import { ClientConnection, PacketOutbox, readToken, type PacketBatch } from '@fraynet/transport';
import { loadUdpPath } from '@fraynet/udp';
import { connect, type Client } from 'fraynet/client';
import { createToken } from 'fraynet/server';
import { onTestFinished } from 'vitest';
import { shop } from './shop-game.ts';

const FRAME_MS = 30;

/** Makes a command run the shop. */
export const SHOP_ENV = { FRAYNET_GAME: fileURLToPath(new URL('shop-game.ts', import.meta.url)) };

export function tokenFor(account: string, gateway: string, privateKey = KEY_HEX): Uint8Array | string {
  return createToken({ privateKey, gateways: [gateway], account });
}

/** A real client of the shop, which draws frames until the test ends. */
export async function shopper(token: Uint8Array | string): Promise<Client<typeof shop>> {
  const client = await connect(shop, { token });
  const frames = setInterval(() => client.update(performance.now(), {}), FRAME_MS);
  onTestFinished(() => {
    clearInterval(frames);
    client.close();
  });
  return client;
}

/** Connects with a token over real UDP, and plays no game. The list grows by `connected`, then by why it ended. */
export async function bareClient(token: Uint8Array): Promise<string[]> {
  const { protocolId, addresses } = readToken(token);
  const udp = loadUdpPath('dgram');
  const cipher = udp.cipher(protocolId);
  const sockets = udp.sockets({ log: recordingLog().log, counters: new Counters(), receiveBufferBytes: 65_536 });
  const { socket } = await sockets.bind({ ...addresses[0], port: 0 });
  const outbox = new PacketOutbox(cipher, (batch) => sockets.send(batch), 16);

  const story: string[] = [];
  const events = {
    onConnect: () => story.push('connected'),
    onBatch: () => undefined,
    onMessage: () => undefined,
    onDisconnect: (reason: string) => story.push(reason),
  };
  const connection = new ClientConnection({ token, outbox, socketFor: () => socket, events, nowMs: performance.now() });

  function receive(batch: PacketBatch): void {
    for (let row = 0; row < batch.count; row++) connection.classify(batch, row);
    cipher.open(batch);
    for (let row = 0; row < batch.count; row++) connection.handle(batch, row, performance.now());
  }
  const stop = runLoop((nowMs) => {
    sockets.drain(receive);
    connection.update(nowMs);
    outbox.flush();
    return nowMs + 10;
  });
  onTestFinished(() => {
    stop();
    return sockets.close();
  });
  return story;
}
