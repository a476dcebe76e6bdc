// Keeps the tables of docs/cli.md equal to the settings.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { expect, test } from 'vitest';
import { keyOf, SETTING_NAMES, SETTINGS } from './table.ts';

const page = readFileSync(join(packageRoot(), 'docs/cli.md'), 'utf8');
/** Of flags that take a value. */
const rows = [...page.matchAll(/^\| `--([\w-]+) [^`]+` +\|([^|]*)\|/gm)].map(([, key, shown]) => ({ key, shown }));

test('the manual has a row for each setting, and for no other', () => {
  expect(new Set(rows.map(({ key }) => key))).toEqual(new Set(SETTING_NAMES.map(keyOf)));
});

test('each row has the default of its setting', () => {
  const wrong = SETTING_NAMES.flatMap((name) => {
    const { default: text } = SETTINGS[name];
    return rows.filter(
      ({ key, shown }) => key === keyOf(name) && text !== undefined && shown.replace(/[`, ]/g, '') !== text,
    );
  });
  expect(wrong).toEqual([]);
});
