import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { errorMessage } from '@fraynet/telemetry';
import { didYouMean, findName } from '@fraynet/text';
import { parse } from 'yaml';
import { UsageError } from '../usage-error.ts';
import { path } from './parsers.ts';
import { keyOf, SETTING_NAMES, SETTINGS, type SettingName, type SettingTexts } from './table.ts';
import { readYamlText } from './yaml-text.ts';

/** Reads a YAML or JSON file, which may hold the settings of any command. Its paths are relative to its folder. */
export async function readConfigFile(file: string): Promise<SettingTexts> {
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

/** No shell has seen the text, and a folder named ~ is never what was meant. */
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
