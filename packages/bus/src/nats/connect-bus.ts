// Opens the connection to NATS: reads its URLs, waits for a server, and says what to correct when one refuses.
import { unescape } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import { checkServerIdentity, type ConnectionOptions as NodeTlsOptions } from 'node:tls';
import { errorCode, errorMessage, type Log } from '@fraynet/telemetry';
import {
  ErrorCode,
  jwtAuthenticator,
  nkeyAuthenticator,
  type Authenticator,
  type ConnectionOptions,
  type NatsConnection,
  type TlsOptions,
} from 'nats';
import { checkNamespace, subjectPrefixOf } from '../subjects.ts';
import { BusConnection } from './bus-transport.ts';
import { NatsBus } from './nats-bus.ts';

const DEFAULT_PORT = 4222;
const RETRY_MS = 250;

const CLIENT_OPTIONS: ConnectionOptions = {
  // By default the client gives up after 10 tries, or 2 refusals, and takes minutes to notice a dead server.
  maxReconnectAttempts: -1,
  ignoreAuthErrorAbort: true,
  reconnectTimeWait: RETRY_MS,
  reconnectJitterTLS: 100,
  pingInterval: 2000,
  maxPingOut: 3,
  timeout: 3000,
  // Spares a stack trace for each request to the store.
  noAsyncTraces: true,
};

/** PEM texts. Without `ca`, the system's authorities are trusted. */
type ClientTls = Pick<TlsOptions, 'ca' | 'cert' | 'key'>;

export interface ConnectOptions {
  readonly urls: readonly string[];
  /** How long to wait for the first connection. Later ones are retried for ever. */
  readonly timeoutMs: number;
  readonly log: Log;
  /** Keeps this world's subjects and buckets apart from those of others on the same NATS. */
  readonly namespace?: string;
  /** From `natsAuthenticator`. A URL carries a password or a token itself. */
  readonly authenticator?: Authenticator;
  /** Requires TLS, as a `tls://` URL does. */
  readonly tls?: ClientTls;
}

/** A failure that waiting will not mend. */
export class NatsRefusal extends Error {}

/** `check` sees each new connection first. If it rejects, the connection is closed, and another is tried unless it refuses. */
export async function connectBus(
  options: ConnectOptions,
  check: (connection: NatsConnection) => Promise<void>,
): Promise<{ bus: NatsBus; connection: NatsConnection }> {
  const { urls, timeoutMs, log, namespace, authenticator, tls } = options;
  if (namespace !== undefined) checkNamespace(namespace);
  const target = parseNatsUrls(urls);
  if (tls ?? target.tls) target.tls = natsTls(tls ?? {}, target.servers);
  const servers = target.servers.join(', ');
  const deadlineMs = performance.now() + timeoutMs;
  for (let attempt = 0; ; attempt++) {
    let connection: NatsConnection | undefined;
    try {
      const opened = await BusConnection.open({ ...CLIENT_OPTIONS, ...target, authenticator }).catch(
        (error: unknown) => {
          throw refusalOf(error, `NATS at ${servers}`) ?? error;
        },
      );
      connection = opened.client;
      await check(connection);
      log.info({ server: connection.getServer(), version: connection.info?.version }, 'connected to NATS');
      return { bus: new NatsBus(opened, log, subjectPrefixOf(namespace)), connection };
    } catch (error) {
      await connection?.close();
      if (error instanceof NatsRefusal) throw error;
      const reason = errorMessage(error);
      if (attempt === 0) log.warn({ servers, reason }, 'waiting for NATS');
      if (performance.now() >= deadlineMs) {
        // A server that misses a client certificate hangs up after the handshake, which shows only as silence.
        const orCertificate =
          target.tls && tls?.cert === undefined ? ', or give --nats-cert-file if it asks for one' : '';
        throw new Error(
          `could not reach NATS at ${servers} within ${timeoutMs / 1000} s (${reason}); ` +
            `start \`nats-server --jetstream\`, or correct --nats${orCertificate}`,
          { cause: error },
        );
      }
      await sleep(RETRY_MS);
    }
  }
}

function refusalOf(error: unknown, server: string): NatsRefusal | undefined {
  const code = errorCode(error) ?? '';
  if (code === (ErrorCode.AuthorizationViolation as string)) {
    return new NatsRefusal(
      `${server} refused the credentials; give --nats as nats://USER:PASSWORD@HOST:PORT, or --nats-credentials-file`,
    );
  }
  if (code === (ErrorCode.ServerOptionNotAvailable as string)) return new NatsRefusal(`${server} does not offer TLS`);
  // OpenSSL's codes, such as CERT_HAS_EXPIRED and ERR_SSL_TLSV13_ALERT_CERTIFICATE_REQUIRED.
  if (!/CERT|UNABLE_TO_VERIFY|UNKNOWN_CA/.test(code)) return undefined;
  return new NatsRefusal(
    `TLS with ${server} failed (${errorMessage(error).trim()}); check --nats-ca-file, --nats-cert-file and --nats-key-file`,
  );
}

type NatsTarget = Pick<ConnectionOptions, 'user' | 'pass' | 'token' | 'tls'> & {
  /** Each is HOST:PORT, and safe to log. */
  servers: string[];
};

/**
 * Reads `[nats://|tls://][USER:PASSWORD@|TOKEN@]HOST[:PORT]`. The client would silently ignore the scheme and the
 * credentials, so they become options here. No error repeats a URL, as it may hold a password.
 */
export function parseNatsUrls(urls: readonly string[]): NatsTarget {
  if (urls.length === 0) throw new Error('no NATS URL was given');
  const target: NatsTarget = { servers: [] };
  for (const [index, text] of urls.entries()) {
    const url = URL.parse(text.includes('://') ? text : `nats://${text}`);
    if (url === null || !isServerUrl(url)) {
      throw new Error(
        `NATS URL number ${index + 1} is not like nats://HOST:PORT or tls://USER:PASSWORD@HOST:PORT ` +
          '(percent-encode any punctuation in a password)',
      );
    }
    target.servers.push(`${url.hostname}:${url.port || DEFAULT_PORT}`);
    if (url.protocol === 'tls:') target.tls = {};
    if (url.password !== '') {
      target.user = unescape(url.username);
      target.pass = unescape(url.password);
    } else if (url.username !== '') {
      target.token = unescape(url.username);
    }
  }
  return target;
}

function isServerUrl(url: URL): boolean {
  const rest = url.pathname + url.search + url.hash;
  return ['nats:', 'tls:'].includes(url.protocol) && url.hostname !== '' && ['', '/'].includes(rest);
}

/** Reads the text of a .creds file, or of a file with a user's nkey seed. No error repeats any of it. */
export function natsAuthenticator(text: string): Authenticator {
  const jwt = /\beyJ[\w-]+\.[\w-]+\.[\w-]+/.exec(text)?.[0];
  const seed = /\bSU[A-Z2-7]{56}\b/.exec(text)?.[0];
  if (seed === undefined) throw new Error("it holds no user's nkey seed (SU and 56 more characters)");
  const seedBytes = new TextEncoder().encode(seed);
  const authenticator = jwt === undefined ? nkeyAuthenticator(seedBytes) : jwtAuthenticator(jwt, seedBytes);
  try {
    authenticator('a trial nonce');
  } catch {
    throw new Error('its nkey seed is damaged');
  }
  return authenticator;
}

/**
 * A server must show a certificate for one of `servers`. Left alone, the client would check one that it dialled by IP
 * address against the name localhost.
 */
function natsTls(tls: ClientTls, servers: readonly string[]): TlsOptions & NodeTlsOptions {
  const hosts = servers.map((server) => server.replace(/:\d+$/, '').replace(/^\[(.*)\]$/, '$1'));
  return {
    ...tls,
    checkServerIdentity(_name, certificate): Error | undefined {
      const problems = hosts.map((host) => checkServerIdentity(host, certificate));
      return problems.includes(undefined) ? undefined : problems[0];
    },
  };
}
