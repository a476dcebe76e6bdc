import { bytesToHex, hexToBytes } from '@noble/ciphers/utils.js';
import type { Address } from '../address.ts';
import { checkWhole } from '../limits.ts';
import { EXTENDED_NONCE_BYTES, KEY_BYTES, portableAead, type TokenAead } from './ciphers.ts';
import { MAX_TOKEN_ADDRESSES, writeToken } from './tokens.ts';
import { LOGIN, writeUserData, type Identity } from './user-data.ts';

/** Gateways remember a used token for this long, so they refuse one that lasts longer. */
export const MAX_TOKEN_SECONDS = 600;
/** For a game that has not chosen its own. */
export const DEFAULT_PROTOCOL_ID = 1n;
const MAX_INT32 = 2 ** 31 - 1;
const KEY_DIGITS = 2 * KEY_BYTES;

export interface MintOptions {
  readonly privateKey: Uint8Array;
  readonly protocolId: bigint;
  /** The gateways to try, in order. */
  readonly addresses: readonly Address[];
  /** Gateways refuse a token that was minted before their store began. */
  readonly nowUnixSeconds: number;
  /** How long the token can start a connection. Default 60. */
  readonly expireSeconds?: number;
  /** How long each step of the handshake may take. Default 5; if negative, no silence ends the connection either. */
  readonly timeoutSeconds?: number;
  /** Default: random. */
  readonly clientId?: bigint;
  /** Default: the client id in decimal. */
  readonly account?: string;
  /** The studio's own bytes, which the client cannot read. */
  readonly data?: Uint8Array;
  /** For a spare token. */
  readonly resumes?: Omit<Identity, 'account' | 'data'>;
  /** Default: the portable one. */
  readonly aead?: TokenAead;
  /** Must be cryptographically secure: it makes the connection's keys. */
  readonly random: (length: number) => Uint8Array;
}

/** Makes a connect token that admits one connection. */
export function mintToken(options: MintOptions): Uint8Array {
  const { privateKey, protocolId, addresses, random, expireSeconds = 60, timeoutSeconds = 5 } = options;
  const clientId = options.clientId ?? BigInt(`0x${bytesToHex(random(8))}`);
  const createdUnixSeconds = Math.floor(options.nowUnixSeconds);
  checkPrivateKey(privateKey);
  checkWhole('the number of addresses', addresses.length, 1, MAX_TOKEN_ADDRESSES);
  checkWhole('nowUnixSeconds', createdUnixSeconds, 0, Number.MAX_SAFE_INTEGER);
  checkWhole('expireSeconds', expireSeconds, 1, MAX_TOKEN_SECONDS);
  checkWhole('timeoutSeconds', timeoutSeconds, timeoutSeconds < 0 ? -MAX_INT32 : 1, MAX_INT32);
  if (BigInt.asUintN(64, clientId) !== clientId) {
    throw new RangeError(`the client id is ${clientId}; it must be from 0 to 2^64 - 1`);
  }
  const { account = clientId.toString(), data = new Uint8Array(0), resumes = LOGIN } = options;
  const token = {
    protocolId,
    clientId,
    addresses,
    timeoutSeconds,
    createdUnixSeconds,
    expiresUnixSeconds: createdUnixSeconds + expireSeconds,
    clientToServerKey: random(KEY_BYTES),
    serverToClientKey: random(KEY_BYTES),
    userData: writeUserData({ ...resumes, account, data }, Math.round(options.nowUnixSeconds * 1000)),
  };
  return writeToken(token, random(EXTENDED_NONCE_BYTES), privateKey, options.aead ?? portableAead);
}

/** Reads the text of a key file, which `what` names. No error shows any of it: it may be a real key with one slip. */
export function parsePrivateKey(text: string, what: string): Uint8Array {
  const digits = text.replace(/\s/g, '').replace(/^0x/i, '');
  const isHex = /^[0-9a-f]*$/i.test(digits);
  if (isHex && digits.length === KEY_DIGITS) return hexToBytes(digits);
  throw new RangeError(
    `${what} must hold ${KEY_DIGITS} hex digits, but holds ${isHex ? digits.length : 'other characters'}; ` +
      'make one with `fraynet key FILE`',
  );
}

export function checkPrivateKey(key: Uint8Array): void {
  if (key.length !== KEY_BYTES) throw new RangeError(`the private key has ${key.length} bytes; it needs ${KEY_BYTES}`);
}
