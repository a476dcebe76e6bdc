import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from '@fraynet/telemetry';
import { Events, type NatsConnection } from 'nats';
import { checkMessageSize, deliver, MAX_BACKLOG_BYTES, type Bus } from '../bus.ts';
import type { BusConnection } from './bus-transport.ts';

/** The client buffers without limit for a server that has stalled, so a ping confirms each stretch of this size. */
const CONFIRM_EVERY_BYTES = 4 * 1024 * 1024;

/** How long closing waits for a server that does not take the last messages. */
const CLOSE_TIMEOUT_MS = 2000;

/** The bus on core NATS. It owns the connection. */
export class NatsBus implements Bus {
  readonly #connection: BusConnection;
  readonly #client: NatsConnection;
  readonly #log: Log;
  readonly #subjectPrefix: string;
  #online = true;
  #unconfirmedBytes = 0;
  #confirming = false;

  constructor(connection: BusConnection, log: Log, subjectPrefix = '') {
    this.#subjectPrefix = subjectPrefix;
    this.#connection = connection;
    this.#client = connection.client;
    this.#log = log;
    void this.#followStatus();
  }

  get connected(): boolean {
    return this.#online && this.#unconfirmedBytes < MAX_BACKLOG_BYTES && !this.#client.isClosed();
  }

  publish(subject: string, bytes: Uint8Array): void {
    checkMessageSize(subject, bytes);
    if (!this.connected) return;
    this.#connection.publish(this.#subjectPrefix + subject, bytes);
    this.#unconfirmedBytes += subject.length + bytes.length;
    if (!this.#confirming && this.#unconfirmedBytes >= CONFIRM_EVERY_BYTES) void this.#confirm();
  }

  subscribe(subject: string, onMessage: (bytes: Uint8Array) => void): () => void {
    return this.#connection.subscribe(
      this.#subjectPrefix + subject,
      (bytes) => deliver(onMessage, bytes),
      (err) => this.#log.error({ err, subject }, 'NATS refused a subscription'),
    );
  }

  /** Also resolves when the connection is lost: the publishes are then gone, and a reconnect subscribes again. */
  async flush(): Promise<void> {
    if (this.#online) await this.#client.flush().catch(() => undefined);
  }

  async close(): Promise<void> {
    const timeout = sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false });
    await Promise.race([this.flush(), timeout]);
    await Promise.race([this.#client.close(), timeout]);
  }

  async #confirm(): Promise<void> {
    this.#confirming = true;
    while (this.#unconfirmedBytes >= CONFIRM_EVERY_BYTES) {
      const bytes = this.#unconfirmedBytes;
      await this.flush();
      this.#unconfirmedBytes -= bytes;
    }
    this.#confirming = false;
  }

  async #followStatus(): Promise<void> {
    for await (const { type, data } of this.#client.status()) {
      if (type === Events.Disconnect) {
        this.#online = false;
        this.#log.warn({ server: data }, 'lost NATS; reconnecting');
      } else if (type === Events.Reconnect) {
        this.#online = true;
        this.#log.info({ server: data }, 'reconnected to NATS');
      } else if (type === Events.Error) {
        this.#log.error({ reason: data }, 'NATS reported an error');
      }
    }
  }
}
