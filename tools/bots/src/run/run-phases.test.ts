import { expect, test } from 'vitest';
import { Measurements } from '../measure/measurements.ts';
import { layout } from '../testing/track-game.ts';
import { RunPhases } from './run-phases.ts';

/** Three bots, which have all joined after a second. */
class Run {
  readonly measurements = new Measurements(layout, 3);
  readonly count = 3;
  connected = 3;
  failed = 0;
  dropped = 0;
  duplicateReplies = 0;
  resumed = 0;
  handoffs = 0;
  phases: RunPhases;
  mayCommand = true;
  isInterrupted = false;
  mayMeasure = true;
  readonly churnedMs: number[] = [];

  admit(nowMs: number): boolean {
    return nowMs >= 1000;
  }

  totals() {
    return { duplicateReplies: this.duplicateReplies, resumed: this.resumed, handoffs: this.handoffs, matched: 2 };
  }

  churn(nowMs: number): void {
    this.churnedMs.push(nowMs);
  }

  stopCommands(): void {
    this.mayCommand = false;
  }

  /** Returns when each phase began. */
  play(seconds: number, events: Record<number, () => unknown> = {}): Record<string, number> {
    const phases = (this.phases = new RunPhases(this, seconds, () => this.mayMeasure));
    const beganMs: Record<string, number> = {};
    for (let nowMs = 0; nowMs < 100_000; nowMs += 10) {
      events[nowMs]?.();
      if (phases.update(nowMs, this.isInterrupted)) return { ...beganMs, over: nowMs };
      beganMs[phases.progress(nowMs).phase] ??= nowMs;
    }
    return beganMs;
  }
}

test('the measured time starts 3 s after all have joined', () => {
  const run = new Run();
  expect(run.play(2)).toEqual({ joining: 0, warming: 1000, measuring: 4000, draining: 6000, over: 6010 });
  expect([run.measurements.time.seconds, run.mayCommand]).toEqual([2, false]);
});

test('commands in flight are waited for, but only for 5 s', () => {
  const answered = new Run();
  const { counts } = answered.measurements.commands;
  expect(answered.play(2, { 5000: () => counts.sent++, 6500: () => counts.answered++ }).over).toBe(6500);

  const lost = new Run();
  expect(lost.play(2, { 5000: () => lost.measurements.commands.counts.sent++ }).over).toBe(11_000);
  expect(lost.measurements.samples().commands).toMatchObject({ sent: 1, answered: 0, unknown: 0 });
});

test('duplicates count from the start of the measured time', () => {
  const run = new Run();
  run.play(2, { 2000: () => (run.duplicateReplies += 5), 5000: () => (run.duplicateReplies += 2) });
  expect(run.measurements.commands.counts.duplicated).toBe(2);
});

test('resumes and handoffs count over the measured time alone', () => {
  const run = new Run();
  const move = () => Object.assign(run, { resumed: run.resumed + 1, handoffs: run.handoffs + 3 });
  run.play(2, { 2000: move, 5000: move, 6010: move });
  expect(run.phases.moves).toEqual({ resumed: 1, handoffs: 3, matched: 2 });
});

test('a run with no end lasts until it is interrupted, or until no bot is left', () => {
  expect(new Run().play(Infinity).draining).toBeUndefined();

  const interrupted = new Run();
  interrupted.play(Infinity, { 9000: () => (interrupted.isInterrupted = true) });
  expect(interrupted.measurements.time.seconds).toBe(5);

  const deserted = new Run();
  expect(deserted.play(Infinity, { 5000: () => deserted.dropped++, 7000: () => (deserted.dropped = 3) }).over).toBe(
    7010,
  );
});

test('when nobody joins, nothing is measured', () => {
  const run = Object.assign(new Run(), { connected: 0, failed: 3 });
  expect(run.play(30).over).toBe(1020);
  expect(run.measurements.time.seconds).toBe(0);
});

test('the warm-up goes on until an agreed start, and churn lasts from the last join to the end', () => {
  const run = Object.assign(new Run(), { mayMeasure: false });
  expect(run.play(2, { 7000: () => (run.mayMeasure = true) })).toMatchObject({ measuring: 7000, draining: 9000 });
  expect([run.churnedMs.at(0), run.churnedMs.at(-1)]).toEqual([1010, 8990]);
});

test('a bot that left in the measured time is waited for', () => {
  const run = new Run();
  const { bots } = run.measurements;
  const events = { 5900: () => bots.noteLeave(0, 5900), 6400: () => bots.noteRejoin(0, 9, 0, 0, 6400) };
  expect(run.play(2, events).over).toBe(6400);
});
