import { IP_BYTES, type Address } from '../address.ts';
import { KEY_BYTES } from '../aead.ts';

/*
 * The stretch that a token's public and private parts have in common:
 *
 *   | timeout (i32) | count (u32) | addresses | client-to-server key | server-to-client key |        little-endian
 *
 * An address is `1 | four bytes | port`, or `2 | eight 16-bit groups | port`.
 */
const COUNT = 4;
const ADDRESSES = 8;
const IPV4 = 1;
const IPV6 = 2;
export const MAX_TOKEN_ADDRESSES = 32;

export interface ServerList {
  /** How long either end waits in silence. Zero or less means for ever. */
  readonly timeoutSeconds: number;
  readonly addresses: readonly Address[];
  readonly clientToServerKey: Uint8Array;
  readonly serverToClientKey: Uint8Array;
}

export function timeoutMsOf({ timeoutSeconds }: ServerList): number {
  return timeoutSeconds > 0 ? timeoutSeconds * 1000 : Infinity;
}

/** Returns where the list ends. */
export function writeServerList(list: ServerList, bytes: Uint8Array, start: number): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  view.setInt32(start, list.timeoutSeconds, true);
  view.setUint32(start + COUNT, list.addresses.length, true);
  let at = start + ADDRESSES;
  for (const { family, ip, port } of list.addresses) {
    bytes[at++] = family === 4 ? IPV4 : IPV6;
    if (family === 4) for (let i = 0; i < 4; i++) bytes[at++] = ip[i];
    else for (let i = 0; i < IP_BYTES; i++) bytes[at++] = ip[i ^ 1];
    view.setUint16(at, port, true);
    at += 2;
  }
  bytes.set(list.clientToServerKey, at);
  bytes.set(list.serverToClientKey, at + KEY_BYTES);
  return at + 2 * KEY_BYTES;
}

/** Both parts of a token have room for the longest list, so only the count and the address types can be wrong. */
export function readServerList(bytes: Uint8Array, start: number): { list: ServerList; end: number } | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const count = view.getUint32(start + COUNT, true);
  if (count < 1 || count > MAX_TOKEN_ADDRESSES) return undefined;
  const addresses: Address[] = [];
  let at = start + ADDRESSES;
  while (addresses.length < count) {
    const type = bytes[at++];
    const ip = new Uint8Array(IP_BYTES);
    if (type === IPV4) for (let i = 0; i < 4; i++) ip[i] = bytes[at++];
    else if (type === IPV6) for (let i = 0; i < IP_BYTES; i++) ip[i ^ 1] = bytes[at++];
    else return undefined;
    addresses.push({ family: type === IPV4 ? 4 : 6, ip, port: view.getUint16(at, true) });
    at += 2;
  }
  const end = at + 2 * KEY_BYTES;
  const clientToServerKey = new Uint8Array(bytes.subarray(at, at + KEY_BYTES));
  const serverToClientKey = new Uint8Array(bytes.subarray(at + KEY_BYTES, end));
  return { list: { timeoutSeconds: view.getInt32(start, true), addresses, clientToServerKey, serverToClientKey }, end };
}
