import { EXTENDED_NONCE_BYTES, TAG_BYTES, type TokenAead } from '../aead.ts';
import { readServerList, writeServerList, type ServerList } from './server-list.ts';
import { hasVersion, PREAMBLE_BYTES, VERSION, withPreamble } from './version.ts';

/*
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

export class InvalidTokenError extends Error {
  override readonly name = 'InvalidTokenError';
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
