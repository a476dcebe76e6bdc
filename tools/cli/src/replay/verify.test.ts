import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ReplayFile } from '@fraynet/replay';
import type { Rollback } from '@fraynet/rooms/rollback';
import { Counters } from '@fraynet/telemetry';
import type { ReplayContext } from '@fraynet/zone';
import { expect, test } from 'vitest';
import { Terminal } from '../terminal.ts';
import { walk } from './testing/walk.ts';
import { checkReplays, type Checking } from './verify.ts';
import { playable } from './watch.ts';

/** Three lossy peers play 400 ticks. One leaves, and another joins. */
const RECORDING = readFileSync(join(import.meta.dirname, '../../../../tests/samples/room-version-1.replay'));

function opened(bytes: Uint8Array): { files: ReplayFile[]; problems: string[] } {
  const read = (at: number, count: number): Uint8Array => bytes.subarray(at, at + count);
  return { files: [new ReplayFile('a.replay', { length: bytes.length, read })], problems: [] };
}

/** What the command prints, and then why it fails. */
async function check(rollback: Rollback, bytes: Uint8Array = RECORDING, mode = 'walk'): Promise<string> {
  let text = '';
  const terminal = new Terminal({ write: (line) => void (text += line) }, { write: () => undefined });
  const { signal } = new AbortController();
  const checking = { rollbacks: new Map([[mode, rollback]]), terminal, signal, counters: new Counters() };
  await checkReplays(opened(bytes), checking as unknown as Checking).catch((error: unknown) => (text += String(error)));
  return text;
}

test('a stored room of version 1 is verified', async () => {
  expect(await check(walk())).toMatchInlineSnapshot(`
    "file      mode  from   to  ticks  result
    a.replay  walk     0  400    400  matches

    all 400 ticks match their checksums
    "
  `);
});

test.each([0, 1, 300, 301, 400])('a rule that changes tick %i is named', async (atTick) => {
  expect(await check(walk({ atTick }))).toMatch(new RegExp(`Error: a.replay first differs at tick ${atTick}$`));
});

test('a file plays up to where it is cut, or damaged', async () => {
  expect(await check(walk(), RECORDING.subarray(0, -60))).toMatch(/390 {2}matches, up to where it is cut short/);
  const damaged = Uint8Array.from(RECORDING);
  damaged[damaged.length - 40] ^= 1;
  expect(await check(walk(), damaged)).toMatch(/390 {2}failed\nError: a.replay is damaged at byte \d+$/);
});

test('another game is refused, and so is watching', async () => {
  expect(await check(walk({ tickHz: 60 }))).toContain('is of another game, which differs in tickHz;');
  expect(await check(walk(), RECORDING, 'run')).toContain('is of the rollback mode "walk", which the game lacks');
  expect(playable(opened(RECORDING), {} as ReplayContext)).toEqual({
    files: [],
    problems: ['a.replay is of a rollback room, which has no map to watch; verify it without --watch'],
  });
});
