/*
 * A KV bucket is a stream that keeps only the last message of each key. So a reader that goes through it in order meets
 * a gap wherever a message has been superseded, and meets the message that superseded it later on.
 *
 * The client library's own readers do not fit: they either buffer without a bound in bytes, or hide the gaps.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { errorMessage } from '@fraynet/telemetry';
import {
  AckPolicy,
  createInbox,
  DeliverPolicy,
  nanos,
  type JetStreamManager,
  type JsMsg,
  type Msg,
  type NatsConnection,
  type StreamInfo,
} from 'nats';
import type { KeyWrite } from '../backup/store-contents.ts';
import { isHashedKey, jetStreamCode, NO_MESSAGE, NO_STREAM, textOfKvKey, unless } from './jetstream-bucket.ts';

/** What one pull may bring. The bytes must exceed the largest value. */
const PULL = { batch: 512, max_bytes: 2 * 1024 * 1024, no_wait: true } as const;
const CALL_TIMEOUT_MS = 5000;

/** Failed calls are repeated for this long, which outlasts the election of a leader (5 to 8 s). */
const PATIENCE_MS = 20_000;
const RETRY_MS = 200;

/** The server removes the consumer of a reader that was killed, or is this slow. A slow reader makes another. */
const IDLE_CONSUMER_MS = 30_000;

type Message = Pick<JsMsg, 'seq' | 'subject' | 'data' | 'headers'>;

interface StreamReaderOptions {
  /** Spares the transfer of values, which then must not be used. */
  readonly keysOnly?: boolean;
  readonly signal?: AbortSignal;
}

/** Reads one KV bucket's writes in their order, in flat memory. It never creates the bucket. Calls must not overlap. */
export class StreamReader {
  /** The sequence number up to which it has read. */
  position = 0;
  /** How many messages it has read, and how many gaps it has passed. */
  messages = 0;
  gaps = 0;
  readonly #connection: NatsConnection;
  readonly #manager: Promise<JetStreamManager>;
  readonly #kvName: string;
  readonly #stream: string;
  readonly #options: StreamReaderOptions;
  #created: string | undefined;
  #consumer: { readonly name: string; delivered: number } | undefined;
  /** Pulled, and past where the caller wanted to stop. */
  #ahead: Message[] = [];

  constructor(connection: NatsConnection, kvName: string, options: StreamReaderOptions = {}) {
    this.#connection = connection;
    this.#manager = connection.jetstreamManager({ timeout: CALL_TIMEOUT_MS, checkAPI: false });
    this.#kvName = kvName;
    this.#stream = `KV_${kvName}`;
    this.#options = options;
  }

  /** Undefined if the bucket has not been created. Throws if it was there before, and has been deleted. */
  async info(): Promise<StreamInfo | undefined> {
    const info = await this.#patiently((manager) => unless(NO_STREAM, manager.streams.info(this.#stream)));
    const created = info?.created.slice(0, 'YYYY-MM-DDThh:mm:ss'.length);
    if ((this.#created ??= created) !== created)
      throw new Error(`the JetStream bucket ${this.#kvName} was deleted while it was being read`);
    return info;
  }

  /** Fetches the first of what `readTo` will yield, so that several readers can begin at the same moment. */
  async pullTowards(last: number): Promise<void> {
    if (this.position < last && this.#ahead.length === 0)
      this.#ahead = await this.#patiently((manager) => this.#next(manager));
  }

  /** Yields the writes after `position`, up to and with the one numbered `last`, some hundreds at a time. */
  async *readTo(last: number): AsyncGenerator<KeyWrite[]> {
    while (this.position < last) {
      await this.pullTowards(last);
      const due = this.#ahead.filter(({ seq }) => seq <= last);
      this.#ahead = this.#ahead.slice(due.length);
      const end = due.at(-1)?.seq ?? last;
      if (end - this.position > due.length) this.gaps++;
      this.position = end;
      this.messages += due.length;
      yield due.flatMap((message) => this.#writeOf(message) ?? []);
    }
  }

  async close(): Promise<void> {
    const name = this.#consumer?.name;
    this.#consumer = undefined;
    // The server also removes it by itself.
    if (name !== undefined) await (await this.#manager).consumers.delete(this.#stream, name).catch(() => undefined);
  }

  /** The messages that follow `position`. None means that the stream has no more. */
  async #next(manager: JetStreamManager): Promise<Message[]> {
    const consumer = (this.#consumer ??= await this.#addConsumer(manager));
    try {
      const pulled = (await this.#pull(consumer.name)).map(numbered);
      if (pulled.some(({ delivery }) => delivery !== ++consumer.delivered))
        throw new Error('messages were lost on the way');
      const fresh = pulled.filter(({ seq }) => seq > this.position);
      if (fresh.length > 0) return fresh;
    } catch (error) {
      void this.close();
      throw error;
    }
    // A consumer may be on a replica that lags, so only the stream's leader can say that there is no more.
    const request = { seq: this.position + 1, next_by_subj: `$KV.${this.#kvName}.>` };
    const next = await unless(NO_MESSAGE, manager.streams.getMessage(this.#stream, request));
    return next ? [{ seq: next.seq, subject: next.subject, data: next.data, headers: next.header }] : [];
  }

  async #addConsumer(manager: JetStreamManager): Promise<{ name: string; delivered: number }> {
    const { name } = await manager.consumers.add(this.#stream, {
      ack_policy: AckPolicy.None,
      deliver_policy: DeliverPolicy.StartSequence,
      opt_start_seq: this.position + 1,
      headers_only: this.#options.keysOnly,
      inactive_threshold: nanos(IDLE_CONSUMER_MS),
      mem_storage: true,
      num_replicas: 1,
    });
    return { name, delivered: 0 };
  }

  /** The server ends a pull that it cannot fill with a status: 404 or 408 at the stream's end, 409 at the bytes' limit. */
  #pull(consumer: string): Promise<Msg[]> {
    return new Promise((resolve, reject) => {
      const messages: Msg[] = [];
      const reply = createInbox();
      const finish = (error?: Error): void => {
        clearTimeout(timer);
        subscription.unsubscribe();
        if (error) reject(error);
        else resolve(messages);
      };
      const subscription = this.#connection.subscribe(reply, {
        callback(error, message) {
          if (error) {
            finish(error);
          } else if (message.subject !== reply) {
            if (messages.push(message) === PULL.batch) finish();
            else timer.refresh();
          } else {
            const { code = 0, description = '' } = message.headers ?? {};
            const isEnd = code === 404 || code === 408 || (code === 409 && messages.length > 0);
            finish(isEnd ? undefined : new Error(`status ${code} ${description}`.trim()));
          }
        },
      });
      const timer = setTimeout(() => finish(messages.length > 0 ? undefined : new Error('no answer')), CALL_TIMEOUT_MS);
      const subject = `$JS.API.CONSUMER.MSG.NEXT.${this.#stream}.${consumer}`;
      this.#connection.publish(subject, JSON.stringify(PULL), { reply });
    });
  }

  /** Undefined for the keys that the store itself writes, to which no text maps. */
  #writeOf({ subject, data, headers }: Message): KeyWrite | undefined {
    const stored = subject.slice(`$KV.${this.#kvName}.`.length);
    const isDeletion = headers?.has('KV-Operation') === true;
    const key = textOfKvKey(stored);
    if (key !== undefined) return { key, value: isDeletion ? undefined : data };
    if (isDeletion || !isHashedKey(stored)) return undefined;
    throw new Error(
      `the JetStream bucket ${this.#kvName} has the key ${stored}, whose text is too long to have been kept. ` +
        'Fraynet writes no such key; move it to a bucket of its own',
    );
  }

  async #patiently<T>(call: (manager: JetStreamManager) => Promise<T>): Promise<T> {
    const deadlineMs = performance.now() + PATIENCE_MS;
    for (;;) {
      this.#options.signal?.throwIfAborted();
      try {
        return await call(await this.#manager);
      } catch (error) {
        if (performance.now() >= deadlineMs || this.#connection.isClosed() || jetStreamCode(error) === NO_STREAM) {
          const problem = `could not read the JetStream bucket ${this.#kvName} (${errorMessage(error)})`;
          throw new Error(`${problem}; check NATS`, { cause: error });
        }
        await sleep(RETRY_MS);
      }
    }
  }
}

/** A message's numbers are in its reply subject, after a domain and an account in the longer of its two forms. */
function numbered({ subject, data, headers, reply = '' }: Msg): Message & { readonly delivery: number } {
  const tokens = reply.split('.');
  const [seq, delivery] = tokens.slice(tokens.length === 9 ? 5 : 7).map(Number);
  return { seq, delivery, subject, data, headers };
}
