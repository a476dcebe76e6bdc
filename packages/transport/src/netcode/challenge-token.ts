import { NONCE_BYTES, type TokenAead } from '../aead.ts';

/*
 * The body of a challenge, which a response repeats. All after the sequence is sealed with the server's own key.
 *
 *   0          8           16          272     292   308
 *   | sequence | client id | user data | zeros | tag |        little-endian
 */
const TOKEN = 8;
const USER_DATA = 16;
const USER_DATA_END = 272;
export const CHALLENGE_BYTES = 308;

const NO_BYTES = new Uint8Array(0);

export interface Challenge {
  readonly sequence: bigint;
  readonly clientId: bigint;
  readonly userData: Uint8Array;
}

export function sealChallenge(challenge: Challenge, key: Uint8Array, aead: TokenAead): Uint8Array {
  const body = new Uint8Array(CHALLENGE_BYTES);
  const view = new DataView(body.buffer);
  view.setBigUint64(0, challenge.sequence, true);
  view.setBigUint64(TOKEN, challenge.clientId, true);
  body.set(challenge.userData, USER_DATA);
  aead.chacha.seal(body.subarray(TOKEN), NO_BYTES, nonceOf(body), key);
  return body;
}

export function openChallenge(sealed: Uint8Array, key: Uint8Array, aead: TokenAead): Challenge | undefined {
  const body = new Uint8Array(sealed);
  if (!aead.chacha.open(body.subarray(TOKEN), NO_BYTES, nonceOf(body), key)) return undefined;
  const view = new DataView(body.buffer);
  return {
    sequence: view.getBigUint64(0, true),
    clientId: view.getBigUint64(TOKEN, true),
    userData: body.subarray(USER_DATA, USER_DATA_END),
  };
}

function nonceOf(body: Uint8Array): Uint8Array {
  const nonce = new Uint8Array(NONCE_BYTES);
  nonce.set(body.subarray(0, TOKEN), NONCE_BYTES - TOKEN);
  return nonce;
}
