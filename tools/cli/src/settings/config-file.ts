import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { closest, errorMessage } from '@fraynet/platform';
import { parse } from 'yaml';
import { readTextFile } from '../text-file.ts';
import { UsageError } from '../usage-error.ts';
import { path } from './parsers.ts';
import { keyOf, SETTING_NAMES, SETTINGS, type SettingName, type SettingTexts } from './table.ts';

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|(?<=^|[\s,{[])(?:\/\/.*|\/\*[^]*?\*\/)/g;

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
    if (text !== '') texts[name] = SETTINGS[name].parse === path ? pathFrom(file, text) : text;
  }
  return texts;
}

/** No shell has seen the text, and a folder named ~ is never what was meant. */
function pathFrom(file: string, text: string): string {
  return resolve(dirname(file), text.replace(/^~(?=$|[/\\])/, homedir));
}

/** Editors allow comments in JSON settings, and YAML would take them for text. Errors keep their line and column. */
function withoutJsonComments(text: string): string {
  const bare = text.replace(STRING_OR_COMMENT, (found) => (found.startsWith('"') ? found : found.replace(/./g, ' ')));
  return bare.trimStart().startsWith('{') ? bare : text;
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
    document = parse(withoutJsonComments(plain), { schema: 'failsafe', customTags: ['null'], logLevel: 'error' }) ?? {};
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
