import { parseValue } from './parsers.ts';
import { readConfigFile } from './config-file.ts';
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
  /** Where each was given. One that has its default is left out. */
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
    texts[name] = text;
    settings[name] = parseValue(SETTINGS[name].schema, text, source, SETTINGS[name].mayHoldSecret);
  }
  return { settings: settings as Pick<Settings, Name>, texts, given };
}
