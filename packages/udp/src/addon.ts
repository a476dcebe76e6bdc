import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { errorMessage } from '@fraynet/telemetry';
import type { NativeJoin } from './udp.ts';

/** What became of a row in `send`, unless it is a negated errno. */
export const SENT_BY_GSO = 1;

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
