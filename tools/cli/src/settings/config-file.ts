import { dirname, resolve } from 'node:path';
import { closest, errorMessage } from '@fraynet/platform';
import { parse } from 'yaml';
import { readTextFile } from '../text-file.ts';
import { UsageError } from '../usage-error.ts';
import { path } from './parsers.ts';
import { keyOf, SETTING_NAMES, SETTINGS, type SettingName, type SettingTexts } from './table.ts';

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
    if (text !== '') texts[name] = SETTINGS[name].parse === path ? resolve(dirname(file), text) : text;
  }
  return texts;
}

async function readMapping(file: string): Promise<object> {
  const text = await readTextFile(file, 'configuration').catch((error: unknown) => {
    throw new UsageError(errorMessage(error));
  });
  // A file that failed to be written must not pass for one with no thresholds.
  if (text.trim() === '') throw new UsageError(`${file} is empty; put settings or a comment in it`);
  // Text that is copied from a web page may have no-break spaces where YAML needs plain ones.
  const plain = text.replace(/^[ \u00a0-]+|:\u00a0/gm, (gap) => gap.replaceAll('\u00a0', ' '));
  let document: unknown;
  try {
    // JSON is YAML too. This schema leaves numbers as text, so that a 64-bit one keeps every digit.
    document = parse(plain, { schema: 'failsafe', customTags: ['null'], logLevel: 'error' }) ?? {};
  } catch (error) {
    // The lines after the first quote the file, which may hold a password.
    throw new UsageError(`${file} is not valid YAML or JSON: ${errorMessage(error).replace(/:?\n.*/s, '')}`);
  }
  if (typeof document === 'object' && document !== null && !Array.isArray(document)) return document;
  throw new UsageError(`${file} must hold settings by name, such as "port: 7777"`);
}

/** http-port, http_port and httpPort are the same key. */
function settingOf(key: string, file: string): SettingName {
  const plain = (name: string): string => name.toLowerCase().replace(/[-_\s]/g, '');
  const name = SETTING_NAMES.find((candidate) => plain(candidate) === plain(key));
  if (name !== undefined) return name;
  const guess = closest(key.toLowerCase(), SETTING_NAMES.map(keyOf));
  const advice = guess === undefined ? 'the keys are the flags that --help lists' : `did you mean ${guess}?`;
  throw new UsageError(`${file} has the unknown key ${JSON.stringify(key)}; ${advice}`);
}
