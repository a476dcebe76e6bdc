import { ApiError } from '@fraynet/rpc';
import type { Bucket, Store } from '@fraynet/store';
import { errorMessage, type Log } from '@fraynet/telemetry';
import { z } from 'zod';
import { valuesOf, type LiveValues, type SettingTexts } from './live-settings.ts';

const BUCKET = 'control';
const KEY = 'settings';
const FORMAT_VERSION = 1;
const STORED = z.object({ version: z.literal(FORMAT_VERSION), settings: z.record(z.string(), z.string()) });

/** How long a process can go on with old settings, when it missed the word to reload. */
const POLL_MS = 5000;

/** Each failed attempt is another writer's success. */
const MAX_WRITE_ATTEMPTS = 32;

/** The live settings in the store, and one process's copy of them. */
export class LiveConfig {
  readonly #store: Store;
  readonly #log: Log;
  readonly #apply: (values: LiveValues) => void;
  readonly #timer: NodeJS.Timeout;
  #bucket: Bucket | undefined;
  #applied = '{}';
  #problem: string | undefined;
  #running = Promise.resolve();
  #next: Promise<void> | undefined;
  #stopped = false;

  /** `apply` is called whenever the settings differ from those that it last got, which at first are none. */
  constructor(store: Store, log: Log, apply: (values: LiveValues) => void) {
    this.#store = store;
    this.#log = log;
    this.#apply = apply;
    this.#timer = setInterval(() => void this.reload(), POLL_MS).unref();
  }

  /** Resolves after a read that began after this call. If that fails, the settings stay as they are. */
  reload(): Promise<void> {
    return (this.#next ??= this.#running.then(() => {
      this.#next = undefined;
      return (this.#running = this.#reloadNow());
    }));
  }

  async read(): Promise<SettingTexts> {
    return (await this.#read()).texts;
  }

  /** Resolves to all the settings after the change. */
  async change(changes: SettingTexts): Promise<SettingTexts> {
    for (let attempt = 0; attempt < MAX_WRITE_ATTEMPTS; attempt++) {
      const { texts, revision } = await this.#read();
      const settings = { ...texts, ...changes };
      const bytes = Buffer.from(JSON.stringify({ version: FORMAT_VERSION, settings }));
      const written = await this.#use((bucket) =>
        revision === undefined ? bucket.create(KEY, bytes) : bucket.update(KEY, bytes, revision),
      );
      if (written !== undefined) return settings;
    }
    throw new ApiError('busy', 'too many others are changing the settings; try again');
  }

  stop(): void {
    this.#stopped = true;
    clearInterval(this.#timer);
  }

  async #reloadNow(): Promise<void> {
    try {
      const texts = await this.read();
      this.#problem = undefined;
      if (this.#stopped || JSON.stringify(texts) === this.#applied) return;
      this.#apply(valuesOf(texts));
      this.#applied = JSON.stringify(texts);
      this.#log.info({ settings: texts }, 'took the live settings');
    } catch (error) {
      const reason = errorMessage(error);
      if (reason !== this.#problem && !this.#stopped) this.#log.warn({ reason }, 'could not take the live settings');
      this.#problem = reason;
    }
  }

  async #read(): Promise<{ texts: SettingTexts; revision?: number }> {
    const entry = await this.#use((bucket) => bucket.get(KEY));
    if (entry === undefined) return { texts: {} };
    try {
      const { settings } = STORED.parse(JSON.parse(new TextDecoder().decode(entry.value)));
      return { texts: settings, revision: entry.revision };
    } catch {
      throw new ApiError(
        'damaged',
        `the key ${KEY} of the store's bucket ${BUCKET} is damaged, or of a later version. ` +
          'It was left as it is; delete it to start with no live settings',
      );
    }
  }

  async #use<T>(call: (bucket: Bucket) => Promise<T>): Promise<T> {
    try {
      return await call((this.#bucket ??= await this.#store.bucket(BUCKET)));
    } catch (error) {
      throw new ApiError('unavailable', `the store failed: ${errorMessage(error)}`);
    }
  }
}
