import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchDir } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { provideChromium } from './provide-chromium.ts';

test('takes the setting, then PATH, and with neither nor apt says what to install', async () => {
  const [dir, toolsDir] = [scratchDir(), scratchDir()];
  const provide = (env: NodeJS.ProcessEnv = {}) => provideChromium({ env: { PATH: dir, ...env }, toolsDir });
  await expect(provide()).rejects.toThrow(/\(apt: .*\)\. Install Chromium or Chrome, or set FRAYNET_CHROMIUM/);

  for (const name of ['google-chrome', 'mine']) writeFileSync(join(dir, name), '#!/bin/sh\n', { mode: 0o755 });
  expect(await provide()).toBe(join(dir, 'google-chrome'));
  expect(await provide({ FRAYNET_CHROMIUM: join(dir, 'mine') })).toBe(join(dir, 'mine'));
  await expect(provide({ FRAYNET_CHROMIUM: dir })).rejects.toThrow('which is not a program');
});
