import { afterEach, expect, test, vi } from 'vitest';
import { Terminal } from './terminal.ts';

afterEach(() => vi.useRealTimers());

function screen(isTTY: boolean): { terminal: Terminal; lines: () => string[] } {
  let text = '';
  const stream = { isTTY, columns: 11, write: (more: string) => (text += more) };
  return {
    terminal: new Terminal(stream, stream),
    lines: () => text.split('\n').map((line) => line.split('\r\u001b[2K').at(-1)!),
  };
}

test('on a terminal, progress is one line that fits and stays below all else', () => {
  const { terminal, lines } = screen(true);
  terminal.progress('one');
  terminal.write('a log\n');
  terminal.progress('two, and too long');
  terminal.print('a result\n');
  expect(lines()).toEqual(['a log', 'a result', 'two, and t']);
  terminal.endProgress();
  expect(lines()).toEqual(['a log', 'a result', '']);
});

test('elsewhere, progress is a plain line now and then', () => {
  vi.useFakeTimers();
  const { terminal, lines } = screen(false);
  for (let second = 1; second <= 11; second++) {
    vi.advanceTimersByTime(1000);
    terminal.progress(`${second} s`);
  }
  terminal.endProgress();
  expect(lines()).toEqual(['5 s', '10 s', '']);
});
