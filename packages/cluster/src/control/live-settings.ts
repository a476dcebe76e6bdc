// The settings that can change while a cluster runs.
import { ApiError } from '@fraynet/rpc';
import type { LogLevel } from '@fraynet/telemetry';
import { LOG_LEVELS } from '@fraynet/telemetry/adapters';
import { closest } from '@fraynet/text';
import { THRESHOLDS } from '@fraynet/transport';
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
    if (text !== '' && !accepts(LIVE_SETTINGS[name], text)) {
      const wanted = 'min' in LIVE_SETTINGS[name] ? 'a whole number from' : 'one of';
      throw new ApiError(
        'invalid',
        `${name} is ${quote(change.value)}; it must be ${wanted} ${rangeOf(LIVE_SETTINGS[name])}`,
      );
    }
    texts[name] = text === '' ? undefined : text;
  }
  return texts;
}

export function valuesOf(texts: SettingTexts): LiveValues {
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

/** budgetKbit, budget-kbit and budget_kbit are the same. */
function nameOf(given: string): Name {
  const plain = given
    .slice(0, 64)
    .toLowerCase()
    .replace(/[-_\s]/g, '');
  const plainNames = NAMES.map((name) => name.toLowerCase());
  if (plainNames.includes(plain)) return NAMES[plainNames.indexOf(plain)];
  const guess = plain === '' ? undefined : closest(plain, plainNames);
  const advice =
    guess === undefined ? `they are ${NAMES.join(', ')}` : `did you mean ${NAMES[plainNames.indexOf(guess)]}?`;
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
