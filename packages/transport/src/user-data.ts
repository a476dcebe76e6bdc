import { USER_DATA_BYTES } from './netcode/connect-token.ts';

/*
 *   0        4         5                6             8         16           20      32        96     256
 *   | "FRAY" | version | account length | data length | session | generation | zeros | account | data |
 *
 * The data length and the generation are little-endian. The session's bytes are its hex digits, in order.
 */
const MAGIC = [0x46, 0x52, 0x41, 0x59];
const LAYOUT_VERSION = 1;
const VERSION = 4;
const ACCOUNT_LENGTH = 5;
const DATA_LENGTH = 6;
const SESSION = 8;
const GENERATION = 16;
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
  readonly generation: number;
  /** The studio's own bytes. */
  readonly data: Uint8Array;
}

export function writeUserData({ account, session, generation, data }: Identity): Uint8Array {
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
  view.setBigUint64(SESSION, BigInt(`0x${session}`));
  view.setUint32(GENERATION, generation, true);
  bytes.set(accountBytes, ACCOUNT);
  bytes.set(data, DATA);
  return bytes;
}

/**
 * User data without the magic is another library's, and the client id then stands for the account and the session.
 * Returns undefined if it has the magic but a later version or a broken layout: a guess could admit the wrong account.
 */
export function readUserData(bytes: Uint8Array, clientId: bigint): Identity | undefined {
  if (MAGIC.some((byte, i) => bytes[i] !== byte)) {
    return { account: clientId.toString(), session: sessionOf(clientId), generation: 0, data: new Uint8Array(0) };
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const dataLength = view.getUint16(DATA_LENGTH, true);
  if (bytes[VERSION] !== LAYOUT_VERSION) return undefined;
  if (bytes[ACCOUNT_LENGTH] > MAX_ACCOUNT_BYTES || dataLength > MAX_TOKEN_DATA_BYTES) return undefined;
  const account = decodeAccount(bytes.subarray(ACCOUNT, ACCOUNT + bytes[ACCOUNT_LENGTH]));
  if (!account) return undefined;
  return {
    account,
    session: sessionOf(view.getBigUint64(SESSION)),
    generation: view.getUint32(GENERATION, true),
    data: bytes.slice(DATA, DATA + dataLength),
  };
}

function sessionOf(id: bigint): string {
  return id.toString(16).padStart(2 * SESSION_BYTES, '0');
}

function decodeAccount(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
