import { expect, test } from 'vitest';
import { JobPool, Jobs, wait } from './jobs.ts';

/** A job that waits twice, and notes what it gets. */
function started() {
  const [jobs, notes, answers] = [new Jobs(), [], []];
  function* job() {
    for (let i = 0; i < 2; i++) {
      try {
        notes.push(yield* wait((done) => answers.push(done)));
      } catch (error) {
        notes.push(`caught ${error.message}`);
      }
    }
  }
  return { jobs, notes, answers, running: jobs.start(job()) };
}

test('a job runs up to its first wait at once, and goes on only when its jobs are run', () => {
  const { jobs, notes, answers, running } = started();
  expect([answers.length, jobs.hasWork]).toEqual([1, false]);
  answers[0]('first');
  expect([notes, jobs.hasWork]).toEqual([[], true]);
  jobs.run();
  expect([notes, jobs.hasWork, running.isOver]).toEqual([['first'], false, false]);
  answers[1](new Error('second'));
  jobs.run();
  expect([notes, running.isOver]).toEqual([['first', 'caught second'], true]);
});

test('a job that is cancelled does not go on, even if its answer has come', () => {
  const { jobs, notes, answers, running } = started();
  answers[0]('first');
  running.cancel();
  jobs.run();
  expect([notes, answers.length, running.isOver]).toEqual([[], 1, true]);
});

test('jobs that are answered at once take one step a run, in turn', () => {
  const [jobs, steps] = [new Jobs(), []];
  function* endless(name: string) {
    for (;;) steps.push(yield* wait((done) => done(name)));
  }
  for (const name of ['a', 'b']) jobs.start(endless(name));
  jobs.run();
  jobs.run();
  expect(steps).toEqual(['a', 'b', 'a', 'b']);
});

test('an error that a job does not catch is not hidden', () => {
  const jobs = new Jobs();
  jobs.start(wait((done) => done(new Error('unexpected'))));
  expect(() => jobs.run()).toThrow('unexpected');
});

test('a pool counts each job until it ends or is cancelled, and a key rests for as long as it is told', () => {
  const core = { nowMs: 0, jobs: new Jobs() };
  const pool = new JobPool<string>(core, 2);
  for (const key of ['a', 'b'])
    pool.start(
      key,
      wait((done) => key === 'a' && done(undefined)),
    );
  expect([pool.isFull, pool.isFree('a')]).toEqual([true, false]);
  core.jobs.run();
  pool.rest('a', 100);
  pool.cancel('b');
  expect([pool.size, pool.isFree('a'), pool.isFree('b')]).toEqual([0, false, true]);
  core.nowMs = 100;
  expect(pool.isFree('a')).toBe(true);
});
