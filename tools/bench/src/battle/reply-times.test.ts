import { run } from '@fraynet/test-support';
import { expect, onTestFinished, test, vi } from 'vitest';
import { measureFraynet, replyWarnings } from './live-rounds.ts';
import { withTimedReplies } from './reply-times.ts';

test('a command of the measured time is timed until its reply, which the scenario still gets', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [samplesMs, replies] = [[], []];
  let isMeasuring = false;
  const scenario = { start: (bot) => (delayMs) => bot.command('ask', { delayMs }, (reply) => replies.push(reply)) };
  const { timed } = withTimedReplies({ timed: scenario }, samplesMs, () => isMeasuring);
  const ask = timed.start({ command: (_name, { delayMs }, onReply) => setTimeout(onReply, delayMs, `${delayMs} ms`) });
  ask(10);
  isMeasuring = true;
  ask(90);
  vi.advanceTimersByTime(20);
  ask(30);
  vi.runAllTimers();
  expect([samplesMs, replies]).toEqual([
    [30, 90],
    ['10 ms', '30 ms', '90 ms'],
  ]);
});

test('commands with no reply, and too few replies, are warned of', () => {
  const warningsOf = (timed, commands) => replyWarnings(Array(timed).fill(1), { commands });
  expect(warningsOf(100, { sent: 100, answered: 100, refused: 0 })).toEqual([]);
  expect(warningsOf(95, { sent: 100, answered: 98, refused: 3 })).toEqual([
    '5 of 100 commands were refused or had no reply, and are not timed.',
    'Only 95 replies were timed, which is too few for a p99.',
  ]);
});

test("beside the release, the replies to real bots' commands are timed", async () => {
  // The command brings the bundle up to date.
  await run('--version');
  const workload = { scenario: 'battle', players: 20, seconds: 2, warmUpSeconds: 0, budgetKbit: 256, isEmbedded: true };
  const { figures, failure } = await measureFraynet(workload, {}, true);
  expect(failure).toBeUndefined();
  expect(figures.replyMs.p50).toBeGreaterThan(0);
  expect(figures.replyMs.samples).toBeLessThanOrEqual(figures.clients.commands.answered);
});
