// What the gRPC and HTTP listeners share: who may call them, and how a call is refused.
import { createHash, timingSafeEqual } from 'node:crypto';
import { BlockList, isIP, isIPv6 } from 'node:net';
import { errorMessage } from '@fraynet/telemetry';

/** Each kind of refusal, with the status that says so in gRPC and in HTTP. */
export const REFUSALS = {
  invalid: { grpc: 'INVALID_ARGUMENT', http: 400 },
  unauthenticated: { grpc: 'UNAUTHENTICATED', http: 401 },
  forbidden: { grpc: 'PERMISSION_DENIED', http: 403 },
  'not-found': { grpc: 'NOT_FOUND', http: 404 },
  'wrong-method': { grpc: 'UNIMPLEMENTED', http: 405 },
  'too-large': { grpc: 'RESOURCE_EXHAUSTED', http: 413 },
  'wrong-type': { grpc: 'INVALID_ARGUMENT', http: 415 },
  busy: { grpc: 'RESOURCE_EXHAUSTED', http: 429 },
  unavailable: { grpc: 'UNAVAILABLE', http: 503 },
  damaged: { grpc: 'DATA_LOSS', http: 500 },
  internal: { grpc: 'INTERNAL', http: 500 },
} as const;

type Refusal = keyof typeof REFUSALS;

/** A refusal whose message is meant for the caller. Any other error is logged, and the caller is told nothing of it. */
export class ApiError extends Error {
  readonly kind: Refusal;

  constructor(kind: Refusal, message: string) {
    super(message);
    this.kind = kind;
  }

  /** Rebuilds one that another process has passed on. Undefined if this version has no such kind. */
  static of(kind: string, message: string): ApiError | undefined {
    return Object.hasOwn(REFUSALS, kind) ? new ApiError(kind as Refusal, message) : undefined;
  }
}

/** What the caller is told of an error. One that is not meant for the caller goes to `logIt`. */
export function refusalFor(error: unknown, logIt: () => void): ApiError {
  if (error instanceof ApiError) return error;
  logIt();
  return new ApiError('internal', "the call failed; the server's log says why");
}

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

/**
 * The origin that a Host header names, if that is this machine. This stops DNS rebinding: a foreign page whose name
 * resolves to loopback reaches a listener as its own origin, but under that name.
 */
export function localOrigin(hostHeader = ''): string | undefined {
  const { hostname = '', origin } = URL.parse(`http://${hostHeader}`) ?? {};
  return hostname === 'localhost' || isLoopback(hostname.replace(/^\[(.*)\]$/, '$1')) ? origin : undefined;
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

/** `authorization` is the caller's header. Hashes are compared, so that the time taken does not reveal even the secret's length. */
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

/** The error for a listener that could not open. `flag` is the one that sets its port. */
export function listenError(protocol: string, address: string, flag: string, cause: unknown): Error {
  const problem = errorMessage(cause).includes('EADDRINUSE')
    ? `TCP port ${address} is in use; stop what holds it, or choose another ${flag}`
    : `cannot listen for ${protocol} on ${address}: ${errorMessage(cause)}`;
  return new Error(problem, { cause });
}
