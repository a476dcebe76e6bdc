import { TOKEN_BYTES } from './netcode/connect-token.ts';

/*
 * What a gateway itself tells a client, as a reliable message. A zone's messages never start with a zero.
 *
 *   | 0 | move | for each spare token: length (u16), then the token without the zeros at its end |
 *
 * The tokens replace those that the client had, and are to be tried in order. With `move`, it is to use them now.
 */
const NOTICE = 0;
const HEADER_BYTES = 2;

export interface GatewayNotice {
  readonly shouldMove: boolean;
  readonly spares: readonly Uint8Array[];
}

export function writeNotice({ shouldMove, spares }: GatewayNotice): Uint8Array {
  const lengths = spares.map((token) => token.findLastIndex((byte) => byte !== 0) + 1);
  const bytes = new Uint8Array(lengths.reduce((sum, length) => sum + 2 + length, HEADER_BYTES));
  bytes.set([NOTICE, Number(shouldMove)]);
  let at = HEADER_BYTES;
  lengths.forEach((length, index) => {
    bytes.set([length & 0xff, length >> 8], at);
    bytes.set(spares[index].subarray(0, length), at + 2);
    at += 2 + length;
  });
  return bytes;
}

/** Undefined for a zone's message. A token that is cut short is left out. */
export function readNotice(bytes: Uint8Array): GatewayNotice | undefined {
  if (bytes.length < HEADER_BYTES || bytes[0] !== NOTICE) return undefined;
  const spares: Uint8Array[] = [];
  for (let at = HEADER_BYTES; at + 2 <= bytes.length;) {
    const length = bytes[at] | (bytes[at + 1] << 8);
    at += 2 + length;
    if (length > TOKEN_BYTES || at > bytes.length) break;
    const token = new Uint8Array(TOKEN_BYTES);
    token.set(bytes.subarray(at - length, at));
    spares.push(token);
  }
  return { shouldMove: bytes[1] !== 0, spares };
}
