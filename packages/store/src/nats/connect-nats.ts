import { setTimeout as sleep } from 'node:timers/promises';
import { checkNamespace, kvNameOf, subjectPrefixOf, type Bus, type NatsTarget } from '@fraynet/bus';
import { NatsBus, natsTls, parseNatsUrls } from '@fraynet/bus/adapters';
import type { ClientTls } from '@fraynet/rpc';
import { errorCode, errorMessage, type Log } from '@fraynet/telemetry';
import { connect, ErrorCode, type Authenticator, type ConnectionOptions, type NatsConnection } from 'nats';
import type { BackingStore } from '../store.ts';
import { JetStreamStore } from './jetstream-store.ts';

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

export interface NatsOptions {
  readonly urls: readonly string[];
  /** How long to wait for the first connection. Later ones are retried for ever. */
  readonly timeoutMs: number;
  readonly log: Log;
  /** Copies of each bucket. Default: 3 in a cluster, else 1. */
  readonly replicas?: number;
  /** Keeps this world's subjects and buckets apart from those of others on the same NATS. */
  readonly namespace?: string;
  /** From `natsAuthenticator`. A URL carries a password or a token itself. */
  readonly authenticator?: Authenticator;
  /** Requires TLS, as a `tls://` URL does. */
  readonly tls?: ClientTls;
}

export interface NatsAdapters {
  readonly bus: Bus;
  readonly store: BackingStore;
  /** For tools that read the store's streams whole. */
  readonly connection: NatsConnection;
  /** The name of the KV bucket that holds one of the store's. */
  kvNameOf(bucket: string): string;
  close(): Promise<void>;
}

/** A failure that waiting will not mend. */
class Refusal extends Error {}

/** The bus and the store, on one connection. */
export async function connectNats(options: NatsOptions): Promise<NatsAdapters> {
  const { urls, timeoutMs, log, replicas, namespace, authenticator, tls } = options;
  if (namespace !== undefined) checkNamespace(namespace);
  const target = parseNatsUrls(urls);
  if (tls ?? target.tls) target.tls = natsTls(tls ?? {}, target.servers);
  const servers = target.servers.join(', ');
  const deadlineMs = performance.now() + timeoutMs;
  for (let attempt = 0; ; attempt++) {
    try {
      const connection = await connectOnce(target, authenticator);
      log.info({ server: connection.getServer(), version: connection.info?.version }, 'connected to NATS');
      const bus = new NatsBus(connection, log, subjectPrefixOf(namespace));
      const store = new JetStreamStore(connection, log, replicas, namespace);
      return { bus, store, connection, kvNameOf: (bucket) => kvNameOf(namespace, bucket), close: () => bus.close() };
    } catch (error) {
      if (error instanceof Refusal) throw error;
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

async function connectOnce(target: NatsTarget, authenticator: Authenticator | undefined): Promise<NatsConnection> {
  const connection = await connect({ ...CLIENT_OPTIONS, ...target, authenticator }).catch((error: unknown) => {
    throw refusalOf(error, `NATS at ${target.servers.join(', ')}`) ?? error;
  });
  try {
    await connection.jetstreamManager();
    return connection;
  } catch (error) {
    const server = connection.getServer();
    // A server that has JetStream also says "not enabled" while it elects a leader, so its greeting decides.
    const hasJetStream = connection.info?.jetstream === true;
    await connection.close();
    if (hasJetStream) throw new Error(`JetStream is not ready: ${errorMessage(error)}`, { cause: error });
    throw new Refusal(`NATS at ${server} has JetStream turned off; start nats-server with --jetstream`);
  }
}

function refusalOf(error: unknown, server: string): Refusal | undefined {
  const code = errorCode(error) ?? '';
  if (code === (ErrorCode.AuthorizationViolation as string)) {
    return new Refusal(
      `${server} refused the credentials; give --nats as nats://USER:PASSWORD@HOST:PORT, or --nats-credentials-file`,
    );
  }
  if (code === (ErrorCode.ServerOptionNotAvailable as string)) return new Refusal(`${server} does not offer TLS`);
  // OpenSSL's codes, such as CERT_HAS_EXPIRED and ERR_SSL_TLSV13_ALERT_CERTIFICATE_REQUIRED.
  if (!/CERT|UNABLE_TO_VERIFY|UNKNOWN_CA/.test(code)) return undefined;
  return new Refusal(
    `TLS with ${server} failed (${errorMessage(error).trim()}); check --nats-ca-file, --nats-cert-file and --nats-key-file`,
  );
}
