// Finds each setting's value, from the command line, the environment, the configuration file or the table's default.
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { errorMessage } from '@fraynet/telemetry';
import { didYouMean, findName } from '@fraynet/text';
import { parse } from 'yaml';
import { UsageError } from '../errors.ts';
import { readYamlText } from '../files.ts';
import { parseValue, path } from './schemas.ts';
import {
  keyOf,
  SETTING_NAMES,
  SETTINGS,
  variableOf,
  type SettingName,
  type Settings,
  type SettingTexts,
} from './table.ts';

export const CONFIG_VARIABLE = 'FRAYNET_CONFIG';

export type Flags = SettingTexts & { readonly config?: string };

type Origin = 'flag' | 'variable' | 'config';

export interface Resolved<Name extends SettingName> {
  readonly settings: Pick<Settings, Name>;
  /** The same, in the form that can be handed to a child process. */
  readonly texts: SettingTexts;
  /** Where each setting was given. One that has its default is left out. */
  readonly given: ReadonlyMap<SettingName, Origin>;
}

/** The variables that give a child process these settings and no others. */
export function variablesOf(texts: SettingTexts): NodeJS.ProcessEnv {
  const variables = SETTING_NAMES.map((name) => [variableOf(name), texts[name]] as const);
  return { ...Object.fromEntries(variables), [CONFIG_VARIABLE]: undefined };
}

/** A flag beats its variable, which beats the configuration file, which beats the default. */
export async function resolveSettings<Name extends SettingName>(
  names: readonly Name[],
  flags: Flags,
  env: NodeJS.ProcessEnv,
): Promise<Resolved<Name>> {
  // Compose and shells leave a variable empty to unset it.
  const variable = (name: string): string | undefined => (env[name]?.trim() === '' ? undefined : env[name]?.trim());
  const file = flags.config ?? variable(CONFIG_VARIABLE);
  const config = file === undefined ? {} : await readConfigFile(file);

  const settings: Partial<Record<SettingName, unknown>> = {};
  const texts: SettingTexts = {};
  const given = new Map<SettingName, Origin>();
  for (const name of names) {
    const candidates = [
      { origin: 'flag', source: `--${keyOf(name)}`, text: flags[name] },
      { origin: 'variable', source: variableOf(name), text: variable(variableOf(name)) },
      { origin: 'config', source: `${keyOf(name)} in ${String(file)}`, text: config[name] },
    ] as const;
    const found = candidates.find(({ text }) => text !== undefined);
    if (found) given.set(name, found.origin);
    const { source, text } = found ?? { source: 'the default', text: SETTINGS[name].default };
    if (text === undefined) continue;
    // Node decodes flags and variables as UTF-8. They may come from a script or an env file that is not.
    if (text.includes('\ufffd'))
      throw new UsageError(`${source} is not UTF-8 text; if a file sets it, save the file as UTF-8`);
    texts[name] = text;
    settings[name] = parseValue(SETTINGS[name].schema, text, source, SETTINGS[name].mayHoldSecret);
  }
  return { settings: settings as Pick<Settings, Name>, texts, given };
}

/** Reads a YAML or JSON file, which may hold the settings of any command. Its paths are relative to its folder. */
async function readConfigFile(file: string): Promise<SettingTexts> {
  const texts: SettingTexts = {};
  for (const [key, value] of Object.entries(await readMapping(file))) {
    const name = settingOf(key, file);
    if (name in texts) throw new UsageError(`${file} sets ${keyOf(name)} twice`);
    const items: unknown[] = Array.isArray(value) ? value : [value ?? ''];
    if (!items.every((item) => typeof item === 'string')) {
      throw new UsageError(`${key} in ${file} must be a value or a list of values, with nothing nested`);
    }
    const text = items.join(',').trim();
    if (text !== '') texts[name] = SETTINGS[name].schema === path ? pathFrom(file, text) : text;
  }
  return texts;
}

/** No shell has expanded `~` in the file, and a folder of that name is never what was meant. */
function pathFrom(file: string, text: string): string {
  return resolve(dirname(file), text.replace(/^~(?=$|[/\\])/, homedir));
}

async function readMapping(file: string): Promise<object> {
  const text = await readYamlText(file, 'configuration');
  let document: unknown;
  try {
    // JSON is YAML too. This schema leaves numbers as text, so that a 64-bit one keeps every digit.
    document = parse(text, { schema: 'failsafe', customTags: ['null'], logLevel: 'error' }) ?? {};
  } catch (error) {
    // The lines after the first quote the file, which may hold a password.
    throw new UsageError(`${file} is not valid YAML or JSON: ${errorMessage(error).replace(/:?\n.*/s, '')}`);
  }
  if (typeof document === 'object' && document !== null && !Array.isArray(document)) return document;
  throw new UsageError(`${file} must hold settings by name, such as "port: 7777"`);
}

function settingOf(key: string, file: string): SettingName {
  const name = findName(key, SETTING_NAMES);
  if (name !== undefined) return name;
  const advice = didYouMean(key, SETTING_NAMES.map(keyOf), 'the keys are the flags that --help lists');
  throw new UsageError(`${file} has the unknown key ${JSON.stringify(key)}; ${advice}`);
}
