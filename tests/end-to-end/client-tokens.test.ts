// A real client and a real gateway, with tokens as they come from a studio's backend.
import { randomBytes } from 'node:crypto';
import type { Socket } from 'node:dgram';
import { eventually, Fraynet, KEY_HEX } from '@fraynet/test-support';
import { DEFAULT_PROTOCOL_ID, mintToken, parseAddress } from '@fraynet/transport';
import { expect, test, vi } from 'vitest';
import { SHOP_ENV, shopper } from './support/clients.ts';
import { START_GOLD } from './support/shop-game.ts';

const openSockets = vi.hoisted(() => new Set<Socket>());

// On a host that lacks a family, a socket can be made, and then fails to bind.
vi.mock('node:dgram', async (original) => {
  const dgram = await original<typeof import('node:dgram')>();
  const refusal = Object.assign(new Error('bind EAFNOSUPPORT'), { syscall: 'bind' });
  const lookup = (_ip, _options, found) => found(refusal);
  function createSocket(options) {
    const socket = dgram.createSocket(options.type === 'udp6' ? { ...options, lookup } : options);
    openSockets.add(socket);
    return socket.on('close', () => openSockets.delete(socket));
  }
  return { ...dgram, createSocket };
});

/** Base64 as it is read back from a file, as text or as bytes. */
const SAVED_FORMS = [
  (base64) => `\ufeff${base64}\r\n`,
  (base64) => base64.replace(/.{76}/g, '$&\r\n'),
  (base64) => Buffer.from(base64, 'base64').toString('base64url'),
  (base64) => Buffer.from(`\ufeff${base64}\n`),
];

test('a client without IPv6 connects with a token of both families, however that was saved', async () => {
  const dev = new Fraynet('dev --port 0 --key-file good.key', { env: SHOP_ENV });
  const gateway = parseAddress(await dev.says(/^dev +pid \d+ +(\S+)/m));
  const addresses = [...Array(31).fill(parseAddress(`[::1]:${gateway.port}`)), gateway];
  const keys = { privateKey: Buffer.from(KEY_HEX, 'hex'), protocolId: DEFAULT_PROTOCOL_ID, random: randomBytes };
  const mint = () => Buffer.from(mintToken({ ...keys, addresses, nowUnixSeconds: Date.now() / 1000 }));
  const clients = await Promise.all(SAVED_FORMS.map((saved) => shopper(saved(mint().toString('base64')))));
  for (const client of clients) {
    expect(await client.commands.find({ gold: 1 })).toBe(START_GOLD + 1);
    client.close();
  }
  await eventually(() => expect(openSockets.size).toBe(0));
});
