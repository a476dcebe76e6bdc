import { bytesToHex, concatBytes, hexToBytes } from '@noble/ciphers/utils.js';
import { MIN_BUDGET_KBIT, MIN_SEND_HZ, type Limits } from './limits.ts';
import { TOKEN_BYTES } from './netcode/tokens.ts';
import { listOfPolicy, policyOfList, type Policy } from './policy.ts';

/*
 * What a gateway and a client tell each other, as reliable messages. A session's messages never start with a zero.
 * Integers are little-endian. Notices go to the client:
 *
 *   spares    | 0 | 0, or 1 to move | for each token: length (u16), then the token without the zeros at its end |
 *   policy    | 0 | 2 | each threshold (u32) |
 *   host      | 0 | 3 | serial (u32) | level |
 *   mismatch  | 0 | 5 | the detail in UTF-8 |
 *
 * Requests go to the gateway:
 *
 *   spares    | 0 | 0 |
 *   limits    | 0 | 1 | sends a second | kbit/s (u32) |        0 is no limit
 *   greeting  | 0 | 2 | schema hash (8 bytes, in the order of its hex digits) | map code (u32) |
 *
 * Kind 4, either way, is in channels.ts.
 */
const MARK = 0;
const HEADER_BYTES = 2;
const Notice = { spares: 0, move: 1, policy: 2, host: 3, mismatch: 5 } as const;
const Request = { spares: 0, limits: 1, greeting: 2 } as const;
const HOST_BYTES = 7;
const LIMITS_BYTES = 7;
const MAP_CODE_AT = 10;
const GREETING_BYTES = 14;

/** The game that a client was built with. A zone refuses a client whose game is not its own. */
export interface ClientSchema {
  /** 16 hex digits. */
  readonly hash: string;
  readonly mapCode: number;
}

/** The tokens replace those that the client had, and are to be tried in order: now, if it should move. */
export interface SparesNotice {
  readonly kind: 'spares';
  readonly shouldMove: boolean;
  readonly spares: readonly Uint8Array[];
}

export type GatewayNotice =
  | SparesNotice
  | { readonly kind: 'policy'; readonly policy: Policy }
  /** The servers' health. It goes unordered, to pass any backlog, so the highest serial is the newest. */
  | { readonly kind: 'host'; readonly serial: number; readonly level: number }
  /** A zone has refused the schema in the client's greeting. A close frame could be lost, and this cannot. */
  | { readonly kind: 'mismatch'; readonly detail: string }
  /** From a later version. */
  | { readonly kind: 'unknown' };

export type ClientRequest =
  | { readonly kind: 'spares' }
  | { readonly kind: 'limits'; readonly limits: Limits }
  | { readonly kind: 'greeting'; readonly schema: ClientSchema };

/** Whether a reliable message is between a client and its gateway, and not one of the session's. */
export function isBetweenEnds(message: Uint8Array): boolean {
  return message.length >= HEADER_BYTES && message[0] === MARK;
}

export function writeNotice(notice: Exclude<GatewayNotice, { kind: 'unknown' }>): Uint8Array {
  if (notice.kind === 'spares') return writeSpares(notice);
  if (notice.kind === 'host') return Uint8Array.of(MARK, Notice.host, ...u32Bytes(notice.serial), notice.level);
  if (notice.kind === 'mismatch')
    return Uint8Array.of(MARK, Notice.mismatch, ...new TextEncoder().encode(notice.detail));
  return Uint8Array.of(MARK, Notice.policy, ...listOfPolicy(notice.policy).flatMap(u32Bytes));
}

/** Undefined for a zone's message. */
export function readNotice(bytes: Uint8Array): GatewayNotice | undefined {
  if (!isBetweenEnds(bytes)) return undefined;
  if (bytes[1] <= Notice.move) return readSpares(bytes);
  if (bytes[1] === Notice.host && bytes.length >= HOST_BYTES)
    return { kind: 'host', serial: u32At(bytes, HEADER_BYTES), level: bytes[HOST_BYTES - 1] };
  if (bytes[1] === Notice.mismatch)
    return { kind: 'mismatch', detail: new TextDecoder().decode(bytes.subarray(HEADER_BYTES)) };
  if (bytes[1] !== Notice.policy) return { kind: 'unknown' };
  const length = (bytes.length - HEADER_BYTES) >> 2;
  return { kind: 'policy', policy: policyOfList(Array.from({ length }, (_, i) => u32At(bytes, HEADER_BYTES + 4 * i))) };
}

export function writeClientRequest(request: ClientRequest): Uint8Array {
  if (request.kind === 'spares') return Uint8Array.of(MARK, Request.spares);
  if (request.kind === 'greeting') {
    const { hash, mapCode } = request.schema;
    return Uint8Array.of(MARK, Request.greeting, ...hexToBytes(hash), ...u32Bytes(mapCode));
  }
  const { sendHz = 0, budgetKbit = 0 } = request.limits;
  return Uint8Array.of(MARK, Request.limits, sendHz, ...u32Bytes(budgetKbit));
}

/** Takes a message that `isBetweenEnds`. Undefined if it is malformed, or asks for less than is allowed. */
export function readClientRequest(bytes: Uint8Array): ClientRequest | undefined {
  if (bytes[1] === Request.spares) return { kind: 'spares' };
  if (bytes[1] === Request.greeting && bytes.length >= GREETING_BYTES) {
    const hash = bytesToHex(bytes.subarray(HEADER_BYTES, MAP_CODE_AT));
    return { kind: 'greeting', schema: { hash, mapCode: u32At(bytes, MAP_CODE_AT) } };
  }
  if (bytes[1] !== Request.limits || bytes.length < LIMITS_BYTES) return undefined;
  const sendHz = bytes[HEADER_BYTES] || undefined;
  const budgetKbit = u32At(bytes, HEADER_BYTES + 1) || undefined;
  if ((sendHz ?? Infinity) < MIN_SEND_HZ || (budgetKbit ?? Infinity) < MIN_BUDGET_KBIT) return undefined;
  return { kind: 'limits', limits: { sendHz, budgetKbit } };
}

function writeSpares({ shouldMove, spares }: SparesNotice): Uint8Array {
  const parts = spares.flatMap((token) => {
    const length = token.findLastIndex((byte) => byte !== 0) + 1;
    return [Uint8Array.of(length & 0xff, length >> 8), token.subarray(0, length)];
  });
  return concatBytes(Uint8Array.of(MARK, shouldMove ? Notice.move : Notice.spares), ...parts);
}

/** A token that is cut short is left out. */
function readSpares(bytes: Uint8Array): SparesNotice {
  const spares: Uint8Array[] = [];
  for (let at = HEADER_BYTES; at + 2 <= bytes.length;) {
    const length = bytes[at] | (bytes[at + 1] << 8);
    at += 2 + length;
    if (length > TOKEN_BYTES || at > bytes.length) break;
    const token = new Uint8Array(TOKEN_BYTES);
    token.set(bytes.subarray(at - length, at));
    spares.push(token);
  }
  return { kind: 'spares', shouldMove: bytes[1] === Notice.move, spares };
}

function u32Bytes(value: number): number[] {
  return [value & 0xff, (value >>> 8) & 0xff, (value >>> 16) & 0xff, value >>> 24];
}

function u32At(bytes: Uint8Array, at: number): number {
  return (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;
}
