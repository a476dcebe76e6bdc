import { IP_BYTES, type Address } from '../address.ts';
import {
  EXTENDED_NONCE_BYTES,
  hasVersion,
  KEY_BYTES,
  NONCE_BYTES,
  PREAMBLE_BYTES,
  TAG_BYTES,
  VERSION,
  withPreamble,
  type TokenAead,
} from './ciphers.ts';

/*
 * netcode's tokens. A backend gives a client a connect token, and the client presents it to a gateway in a request.
 *
 *   token     | version | protocol id | created | expires | nonce (24) | private (1,024) | server list | zeros |
 *   request   | 0 | version | protocol id | expires | nonce (24) | private (1,024) |
 *   private   | client id | server list | user data (256) | zeros | tag |
 *
 * Ids and times are 64-bit and little-endian. The private part is sealed with the servers' key, and its associated
 * data is the version, the protocol id and the expiry.
 */
export const TOKEN_BYTES = 2048;
export const USER_DATA_BYTES = 256;
const PRIVATE_BYTES = 1024;
const PRIVATE_LIST = 8;

const CREATED = PREAMBLE_BYTES;
const EXPIRES = CREATED + 8;
const NONCE = EXPIRES + 8;
const PRIVATE = NONCE + EXTENDED_NONCE_BYTES;
const PUBLIC_LIST = PRIVATE + PRIVATE_BYTES;

const REQUEST_PROTOCOL = 1 + VERSION.length;
const REQUEST_EXPIRES = 1 + PREAMBLE_BYTES;
const REQUEST_NONCE = REQUEST_EXPIRES + 8;
const REQUEST_PRIVATE = REQUEST_NONCE + EXTENDED_NONCE_BYTES;
const REQUEST_BYTES = REQUEST_PRIVATE + PRIVATE_BYTES;

/*
 * The server list, which both the public and the private part of a token have:
 *
 *   | timeout (i32) | count (u32) | addresses | client-to-server key | server-to-client key |        little-endian
 *
 * An address is `1 | four bytes | port`, or `2 | eight 16-bit groups | port`.
 */
const LIST_COUNT = 4;
const LIST_ADDRESSES = 8;
const IPV4 = 1;
const IPV6 = 2;
export const MAX_TOKEN_ADDRESSES = 32;

/*
 * The body of a challenge, which a response repeats. All after the sequence is sealed with the server's own key.
 *
 *   0          8           16          272     292   308
 *   | sequence | client id | user data | zeros | tag |        little-endian
 */
const CHALLENGE_TOKEN = 8;
const CHALLENGE_USER_DATA = 16;
export const CHALLENGE_BYTES = 308;

const NO_BYTES = new Uint8Array(0);

export class InvalidTokenError extends Error {
  override readonly name = 'InvalidTokenError';
}

export interface ServerList {
  /** How long either end waits in silence. Zero or less means for ever. */
  readonly timeoutSeconds: number;
  readonly addresses: readonly Address[];
  readonly clientToServerKey: Uint8Array;
  readonly serverToClientKey: Uint8Array;
}

/** What a client can read. */
export interface PublicToken extends ServerList {
  readonly protocolId: bigint;
  readonly createdUnixSeconds: number;
  readonly expiresUnixSeconds: number;
}

/** What only a server can read. */
export interface PrivateToken extends ServerList {
  readonly clientId: bigint;
  readonly userData: Uint8Array;
}

export function writeToken(
  token: PublicToken & PrivateToken,
  nonce: Uint8Array,
  privateKey: Uint8Array,
  aead: TokenAead,
): Uint8Array {
  const bytes = withPreamble(token.protocolId, TOKEN_BYTES - PREAMBLE_BYTES);
  const view = new DataView(bytes.buffer);
  view.setBigUint64(CREATED, BigInt(token.createdUnixSeconds), true);
  view.setBigUint64(EXPIRES, BigInt(token.expiresUnixSeconds), true);
  bytes.set(nonce, NONCE);
  view.setBigUint64(PRIVATE, token.clientId, true);
  bytes.set(token.userData, writeServerList(token, bytes, PRIVATE + PRIVATE_LIST));
  const associated = requestOf(bytes).subarray(1, REQUEST_NONCE);
  aead.xchacha.seal(bytes.subarray(PRIVATE, PUBLIC_LIST), associated, nonce, privateKey);
  writeServerList(token, bytes, PUBLIC_LIST);
  return bytes;
}

/** Reads the public part, or throws `InvalidTokenError`. */
export function readToken(bytes: Uint8Array): PublicToken {
  if (bytes.length !== TOKEN_BYTES) {
    throw new InvalidTokenError(`a connect token has ${TOKEN_BYTES} bytes, and this one has ${bytes.length}`);
  }
  if (!hasVersion(bytes, 0)) throw new InvalidTokenError('the connect token does not start with "NETCODE 1.02"');
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const createdUnixSeconds = Number(view.getBigUint64(CREATED, true));
  const expiresUnixSeconds = Number(view.getBigUint64(EXPIRES, true));
  if (createdUnixSeconds > expiresUnixSeconds) {
    throw new InvalidTokenError('the connect token expires before it was created');
  }
  const servers = readServerList(bytes, PUBLIC_LIST);
  if (!servers) throw new InvalidTokenError('the connect token does not list 1 to 32 IPv4 or IPv6 addresses');
  const protocolId = view.getBigUint64(VERSION.length, true);
  return { protocolId, createdUnixSeconds, expiresUnixSeconds, ...servers.list };
}

/** The connection request that presents a token. */
export function requestOf(token: Uint8Array): Uint8Array {
  const request = new Uint8Array(REQUEST_BYTES);
  request.set(token.subarray(0, PREAMBLE_BYTES), 1);
  request.set(token.subarray(EXPIRES, PUBLIC_LIST), REQUEST_EXPIRES);
  return request;
}

/** The fields of a request that need no key, or undefined if the datagram is not a request. */
export function readRequest(datagram: Uint8Array): { protocolId: bigint; expiresUnixSeconds: number } | undefined {
  if (datagram.length !== REQUEST_BYTES || datagram[0] !== 0 || !hasVersion(datagram, 1)) return undefined;
  const view = new DataView(datagram.buffer, datagram.byteOffset);
  return {
    protocolId: view.getBigUint64(REQUEST_PROTOCOL, true),
    expiresUnixSeconds: Number(view.getBigUint64(REQUEST_EXPIRES, true)),
  };
}

/** The tag of a request's private part, which no other token shares. */
export function requestTag(request: Uint8Array): Uint8Array {
  return request.subarray(REQUEST_BYTES - TAG_BYTES);
}

/** Opens a request's private part in place. Returns undefined if another key sealed it, or it is damaged. */
export function openRequest(request: Uint8Array, privateKey: Uint8Array, aead: TokenAead): PrivateToken | undefined {
  const box = request.subarray(REQUEST_PRIVATE);
  const nonce = request.subarray(REQUEST_NONCE, REQUEST_PRIVATE);
  if (!aead.xchacha.open(box, request.subarray(1, REQUEST_NONCE), nonce, privateKey)) return undefined;
  const servers = readServerList(box, PRIVATE_LIST);
  if (!servers) return undefined;
  return {
    clientId: new DataView(box.buffer, box.byteOffset).getBigUint64(0, true),
    userData: new Uint8Array(box.subarray(servers.end, servers.end + USER_DATA_BYTES)),
    ...servers.list,
  };
}

export function timeoutMsOf({ timeoutSeconds }: ServerList): number {
  return timeoutSeconds > 0 ? timeoutSeconds * 1000 : Infinity;
}

/** Returns where the list ends. */
function writeServerList(list: ServerList, bytes: Uint8Array, start: number): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  view.setInt32(start, list.timeoutSeconds, true);
  view.setUint32(start + LIST_COUNT, list.addresses.length, true);
  let at = start + LIST_ADDRESSES;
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
function readServerList(bytes: Uint8Array, start: number): { list: ServerList; end: number } | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const count = view.getUint32(start + LIST_COUNT, true);
  if (count < 1 || count > MAX_TOKEN_ADDRESSES) return undefined;
  const addresses: Address[] = [];
  let at = start + LIST_ADDRESSES;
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

export interface Challenge {
  readonly sequence: bigint;
  readonly clientId: bigint;
  readonly userData: Uint8Array;
}

export function sealChallenge(challenge: Challenge, key: Uint8Array, aead: TokenAead): Uint8Array {
  const body = new Uint8Array(CHALLENGE_BYTES);
  const view = new DataView(body.buffer);
  view.setBigUint64(0, challenge.sequence, true);
  view.setBigUint64(CHALLENGE_TOKEN, challenge.clientId, true);
  body.set(challenge.userData, CHALLENGE_USER_DATA);
  aead.chacha.seal(body.subarray(CHALLENGE_TOKEN), NO_BYTES, nonceOf(body), key);
  return body;
}

export function openChallenge(sealed: Uint8Array, key: Uint8Array, aead: TokenAead): Challenge | undefined {
  const body = new Uint8Array(sealed);
  if (!aead.chacha.open(body.subarray(CHALLENGE_TOKEN), NO_BYTES, nonceOf(body), key)) return undefined;
  const view = new DataView(body.buffer);
  return {
    sequence: view.getBigUint64(0, true),
    clientId: view.getBigUint64(CHALLENGE_TOKEN, true),
    userData: body.subarray(CHALLENGE_USER_DATA, CHALLENGE_USER_DATA + USER_DATA_BYTES),
  };
}

function nonceOf(body: Uint8Array): Uint8Array {
  const nonce = new Uint8Array(NONCE_BYTES);
  nonce.set(body.subarray(0, CHALLENGE_TOKEN), NONCE_BYTES - CHALLENGE_TOKEN);
  return nonce;
}
