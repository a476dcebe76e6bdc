const REFUSALS = ['invalid', 'unauthenticated', 'not-found', 'busy', 'unavailable', 'damaged'] as const;

export type Refusal = (typeof REFUSALS)[number];

/** A refusal whose message is meant for the caller. Any other error is logged, and the caller is told nothing of it. */
export class ApiError extends Error {
  readonly kind: Refusal;

  constructor(kind: Refusal, message: string) {
    super(message);
    this.kind = kind;
  }

  /** One that another process has passed on. Undefined if this version has no such kind. */
  static of(kind: string, message: string): ApiError | undefined {
    const known = REFUSALS.find((refusal) => refusal === kind);
    return known && new ApiError(known, message);
  }
}

import { createHash, timingSafeEqual } from 'node:crypto';
import { BlockList, isIP, isIPv6 } from 'node:net';

/** Who may call the gRPC APIs and the token route. With both a secret and a client CA, a caller needs both. */
export interface ApiAccess {
  readonly secret?: string;
  /** PEM texts. With `clientCa`, callers must show a certificate that it signed. */
  readonly tls?: { readonly cert: string; readonly key: string; readonly clientCa?: string };
}

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export function isLoopback(ip: string): boolean {
  return isIP(ip) !== 0 && LOOPBACK.check(ip, isIPv6(ip) ? 'ipv6' : 'ipv4');
}

export function hostAndPort(ip: string, port: number): string {
  return isIPv6(ip) ? `[${ip}]:${port}` : `${ip}:${port}`;
}

export function identifiesCallers({ secret, tls }: ApiAccess): boolean {
  return secret !== undefined || tls?.clientCa !== undefined;
}

/** Throws if anyone on the network could call an API that listens at `ip`. */
export function checkExposure(listener: 'grpc' | 'http', ip: string, access: ApiAccess): void {
  if (isLoopback(ip) || identifiesCallers(access)) return;
  throw new Error(
    `${listener === 'grpc' ? 'the gRPC API' : 'the token route'} would be open to anyone who reaches ${ip}; give ` +
      `--api-secret-file or FRAYNET_API_SECRET, mTLS by --tls-client-ca-file, or --${listener}-host 127.0.0.1`,
  );
}

/** `authorization` is the caller's header. Hashes are compared, so the time tells nothing, not even the length. */
export function checkBearer({ secret }: ApiAccess, authorization: unknown): void {
  if (secret === undefined) return;
  const given = typeof authorization === 'string' ? /^bearer +(\S+)$/i.exec(authorization)?.[1] : undefined;
  if (given === undefined)
    throw new ApiError('unauthenticated', 'send the API secret as "authorization: Bearer SECRET"');
  if (!timingSafeEqual(digest(given), digest(secret))) throw new ApiError('unauthenticated', 'the API secret is wrong');
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}
