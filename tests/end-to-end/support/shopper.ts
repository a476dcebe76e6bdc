import { fileURLToPath } from 'node:url';
import { KEY_HEX } from '@fraynet/test-support';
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
