// The settings that an operator can change while a cluster runs: which there are, and how each process follows them.
import { ApiError } from '@fraynet/rpc';
import { shareRuns, type Bucket, type Store } from '@fraynet/store';
import { errorMessage, LOG_LEVELS, type Log, type LogLevel } from '@fraynet/telemetry';
import { didYouMean, findName } from '@fraynet/text';
import { THRESHOLDS } from '@fraynet/transport';
import { z } from 'zod';
import type { Config, SettingChange } from './messages.ts';

type LiveSetting = { readonly help: string } & ({ min: number; max: number } | { choices: readonly string[] });

export const LIVE_SETTINGS = {
  budgetKbit: { min: 16, max: 1_000_000, help: 'the most that a gateway sends one client, in kbit/s' },
  maxConnections: { min: 1, max: 1_000_000, help: 'the most clients that one gateway takes' },
  saveEverySeconds: { min: 1, max: 3600, help: 'how often a zone saves each player' },
  rebalance: { min: 0, max: 1, help: 'whether zones move regions to even out their load' },
  traceOneIn: { min: 0, max: 1e9, help: 'one input in this many is traced; 0 for none' },
  tracesPerSecond: { min: 1, max: 1000, help: 'the most traces that a service begins each second' },
  probeOneIn: { min: 0, max: 1e6, help: "one connection in this many has its uplink's quality measured; 0 for none" },
  detailedMetrics: { min: 0, max: 1, help: 'whether to take the metrics that cost something for each player' },
  logLevel: { choices: LOG_LEVELS, help: 'the least that every process logs' },
  ...THRESHOLDS,
} as const satisfies Record<string, LiveSetting>;

type Name = keyof typeof LIVE_SETTINGS;
const NAMES = Object.keys(LIVE_SETTINGS) as Name[];

const BUCKET = 'control';
const KEY = 'settings';
const FORMAT_VERSION = 1;
const STORED = z.object({ version: z.literal(FORMAT_VERSION), settings: z.record(z.string(), z.string()) });
/** How long a process can go on with old settings, if it has missed the message to reload. */
const POLL_MS = 5000;
/** An attempt fails only when another writer has succeeded, so few are ever needed. */
const MAX_WRITE_ATTEMPTS = 32;

/** As stored. It may hold names or values of a later version, which are kept and ignored. */
export type SettingTexts = Readonly<Partial<Record<string, string>>>;

export interface LiveValues {
  readonly numbers: Readonly<Partial<Record<string, number>>>;
  readonly logLevel: LogLevel | undefined;
}

/** The new text of each setting, or undefined to unset it. Throws if any change is wrong. */
export function checkChanges(changes: readonly SettingChange[]): SettingTexts {
  if (changes.length === 0) throw new ApiError('invalid', `name a setting to change: ${NAMES.join(', ')}`);
  const texts: Partial<Record<Name, string>> = {};
  for (const change of changes) {
    const name = nameOf(change.name);
    const text = change.value.trim().toLowerCase();
    if (name in texts) throw new ApiError('invalid', `${name} is set twice`);
    const setting = LIVE_SETTINGS[name];
    if (text !== '' && !accepts(setting, text)) {
      const wanted = 'min' in setting ? 'a whole number from' : 'one of';
      throw new ApiError('invalid', `${name} is ${quote(change.value)}; it must be ${wanted} ${rangeOf(setting)}`);
    }
    texts[name] = text === '' ? undefined : text;
  }
  return texts;
}

function valuesOf(texts: SettingTexts): LiveValues {
  const numeric = NAMES.filter(
    (name) => 'min' in LIVE_SETTINGS[name] && accepts(LIVE_SETTINGS[name], texts[name] ?? ''),
  );
  return {
    numbers: Object.fromEntries(numeric.map((name) => [name, Number(texts[name])])),
    logLevel: LOG_LEVELS.find((level) => level === texts.logLevel),
  };
}

export function configOf(texts: SettingTexts): Config {
  const settings = NAMES.map((name) => {
    const setting = LIVE_SETTINGS[name];
    return { name, value: texts[name] ?? '', range: rangeOf(setting), help: setting.help };
  });
  return { settings };
}

function nameOf(given: string): Name {
  const typed = given.slice(0, 64);
  const name = findName(typed, NAMES);
  if (name !== undefined) return name;
  const advice = didYouMean(typed, NAMES, `they are ${NAMES.join(', ')}`);
  throw new ApiError('invalid', `${quote(given)} is not a live setting; ${advice}`);
}

function accepts(setting: LiveSetting, text: string): boolean {
  if ('choices' in setting) return setting.choices.includes(text);
  return /^\d{1,15}$/.test(text) && Number(text) >= setting.min && Number(text) <= setting.max;
}

function rangeOf(setting: LiveSetting): string {
  return 'choices' in setting ? setting.choices.join(', ') : `${setting.min} to ${setting.max}`;
}

/** An error travels in a header, which has little room. */
function quote(text: string): string {
  return JSON.stringify(text.slice(0, 64));
}

/** The live settings in the store, and one process's copy of them. */
export class LiveConfig {
  /** Resolves after a read that began after this call. If that read fails, the settings stay as they are. */
  readonly reload = shareRuns(() => this.#reloadNow());
  readonly #store: Store;
  readonly #log: Log;
  readonly #apply: (values: LiveValues) => void;
  readonly #timer: NodeJS.Timeout;
  #bucket: Bucket | undefined;
  #applied = '{}';
  #problem: string | undefined;
  #stopped = false;

  /** `apply` is called whenever the settings differ from those that it last got, which at first are none. */
  constructor(store: Store, log: Log, apply: (values: LiveValues) => void) {
    this.#store = store;
    this.#log = log;
    this.#apply = apply;
    this.#timer = setInterval(() => void this.reload(), POLL_MS).unref();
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
