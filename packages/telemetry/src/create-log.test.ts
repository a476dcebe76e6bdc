import { expect, test } from 'vitest';
import { createLog } from './create-log.ts';
import type { Log } from './log.ts';

function written(isTTY: boolean, use: (log: Log) => void): string {
  let text = '';
  use(createLog({ name: 'zone', output: { isTTY, write: (line) => (text += line) } }));
  return text;
}

test('writes JSON lines from its level up', () => {
  const text = written(false, (log) => {
    log.debug({}, 'unseen');
    log.warn({ clientId: 2n ** 63n + 1n, err: new RangeError('too far') }, 'refused');
  });
  expect(JSON.parse(text)).toMatchObject({
    level: 'warn',
    service: 'zone',
    msg: 'refused',
    clientId: '9223372036854775809',
    err: { type: 'RangeError', message: 'too far' },
  });
});

test('writes readable lines on a terminal, with the stack of an error', () => {
  const text = written(true, (log) => log.error({ tick: 7, name: 'Ann B', err: new Error('oops') }, 'a handler threw'));
  expect(text).toMatch(/^\d\d:\d\d:\d\d ERROR zone: a handler threw tick=7 name="Ann B"\n {4}Error: oops\n +at /);
});

test.each([false, true])("a user's text stays text (terminal: %s)", (isTTY) => {
  const name = 'a\nb\u001b[2J\u009b\u007f\u202e\u2028é';
  const text = written(isTTY, (log) => log.info({ name }, 'joined'));
  expect(text).toContain(String.raw`"a\nb\u001b[2J\u009b\u007f\u202e\u2028é"`);
});

test('never writes a key or a token, wherever it is', () => {
  const loop: Record<string, unknown> = { privateKey: 'c0ffee' };
  loop.self = loop;
  const err = Object.assign(new Error('bad'), { token: 'c0ffee' });
  const text = written(false, (log) => log.info({ loop, err, list: [Buffer.from([201, 202])], key: 'c0ffee' }, 'm'));
  expect(text).not.toContain('c0ffee');
  expect(JSON.parse(text).list).toEqual(['[2 bytes]']);
});
