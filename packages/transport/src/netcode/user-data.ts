import { bytesToHex } from '@noble/ciphers/utils.js';
import { USER_DATA_BYTES } from './tokens.ts';

/*
 *   0        4         5                6             8         16           20       24             32        96     256
 *   | "FRAY" | version | account length | data length | session | generation | region | entity (f64) | account | data |
 *
 * Numbers are little-endian. The session's bytes are its hex digits, in order. A login has zeros from 16 to 32, and in
 * place of a session it has the time at which it was minted, as a u64 of Unix milliseconds, or 0 if it does not say.
 */
const MAGIC = [0x46, 0x52, 0x41, 0x59];
const LAYOUT_VERSION = 1;
const VERSION = 4;
const ACCOUNT_LENGTH = 5;
const DATA_LENGTH = 6;
const SESSION = 8;
const ISSUED = SESSION;
const GENERATION = 16;
const REGION = 20;
const ENTITY = 24;
const ACCOUNT = 32;
const DATA = 96;

export const SESSION_BYTES = GENERATION - SESSION;
export const MAX_ACCOUNT_BYTES = DATA - ACCOUNT;
export const MAX_TOKEN_DATA_BYTES = USER_DATA_BYTES - DATA;

/** Who a token admits. */
export interface Identity {
  readonly account: string;
  /** 16 hex digits. */
  readonly session: string;
  /** 0 for a login. A spare token, which resumes the session, has one more than the connection that was given it. */
  readonly generation: number;
  /** Where a spare token's player was last known to be. */
  readonly region: number;
  readonly entity: number;
  /** The studio's own bytes. */
  readonly data: Uint8Array;
}

/** A gateway gives each login a session of its own. */
export const LOGIN = { session: '0'.repeat(2 * SESSION_BYTES), generation: 0, region: 0, entity: 0 } as const;

/** Only a login has room for `issuedUnixMs`. */
export function writeUserData(identity: Identity, issuedUnixMs = 0): Uint8Array {
  const { account, session, generation, region, entity, data } = identity;
  const accountBytes = new TextEncoder().encode(account);
  if (accountBytes.length === 0 || accountBytes.length > MAX_ACCOUNT_BYTES) {
    throw new RangeError(
      `the account takes ${accountBytes.length} bytes of UTF-8; it must take 1 to ${MAX_ACCOUNT_BYTES}`,
    );
  }
  // Every lone surrogate encodes alike, which would make one account of several.
  if (decodeAccount(accountBytes) !== account) throw new RangeError('the account is not well-formed Unicode');
  if (data.length > MAX_TOKEN_DATA_BYTES) {
    throw new RangeError(`the token's data has ${data.length} bytes; at most ${MAX_TOKEN_DATA_BYTES} fit`);
  }
  const bytes = new Uint8Array(USER_DATA_BYTES);
  const view = new DataView(bytes.buffer);
  bytes.set(MAGIC);
  bytes[VERSION] = LAYOUT_VERSION;
  bytes[ACCOUNT_LENGTH] = accountBytes.length;
  view.setUint16(DATA_LENGTH, data.length, true);
  if (generation === 0) view.setBigUint64(ISSUED, BigInt(issuedUnixMs), true);
  else view.setBigUint64(SESSION, BigInt(`0x${session}`));
  view.setUint32(GENERATION, generation, true);
  view.setUint32(REGION, region, true);
  view.setFloat64(ENTITY, entity, true);
  bytes.set(accountBytes, ACCOUNT);
  bytes.set(data, DATA);
  return bytes;
}

/**
 * User data without the magic is another library's, and the client id then stands for the account.
 * Returns undefined if it has the magic but a later version or a broken layout: a guess could admit the wrong account.
 */
export function readUserData(bytes: Uint8Array, clientId: bigint): Identity | undefined {
  if (!hasMagic(bytes)) {
    return { ...LOGIN, account: clientId.toString(), data: new Uint8Array(0) };
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const dataLength = view.getUint16(DATA_LENGTH, true);
  if (bytes[VERSION] !== LAYOUT_VERSION) return undefined;
  if (bytes[ACCOUNT_LENGTH] > MAX_ACCOUNT_BYTES || dataLength > MAX_TOKEN_DATA_BYTES) return undefined;
  const account = decodeAccount(bytes.subarray(ACCOUNT, ACCOUNT + bytes[ACCOUNT_LENGTH]));
  const entity = view.getFloat64(ENTITY, true);
  if (!account || !Number.isSafeInteger(entity) || entity < 0) return undefined;
  const generation = view.getUint32(GENERATION, true);
  return {
    account,
    session: generation === 0 ? LOGIN.session : bytesToHex(bytes.subarray(SESSION, GENERATION)),
    generation,
    region: view.getUint32(REGION, true),
    entity,
    data: bytes.slice(DATA, DATA + dataLength),
  };
}

/** When a login's token was minted. Undefined for a spare token, and for one whose minter does not say. */
export function readIssuedUnixMs(bytes: Uint8Array): number | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  if (!hasMagic(bytes) || view.getUint32(GENERATION, true) !== 0) return undefined;
  return Number(view.getBigUint64(ISSUED, true)) || undefined;
}

function hasMagic(bytes: Uint8Array): boolean {
  return MAGIC.every((byte, i) => bytes[i] === byte);
}

function decodeAccount(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
