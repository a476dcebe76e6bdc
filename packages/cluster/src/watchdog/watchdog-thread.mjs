// The watchdog's thread. It wakes at short intervals, and adds up for how long the main thread has been in one call of
// game code, and for how long its event loop has stood still. start-watchdog.ts has the other half.
import { readFileSync, write } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';

const POLL_MS = 20;
/** Each waking costs CPU, so it is rarer while nothing is being timed. A stop may come that much later. */
const IDLE_POLL_MS = 80;
/** After a longer sleep than this, the whole process must have been paused or starved. */
const ON_TIME_MS = 2 * POLL_MS;
/** An overdue call has this long to end by an exception. */
const GRACE_MS = 50;
/** An event loop is timed only once its heartbeat is this late, so that a healthy process reads nothing from /proc. */
const QUIET_MS = 500;
/** A main thread that is inside a system call does not answer the inspector. */
const ANSWER_MS = 1000;
/** For this long the stack of a stuck process is taken again and again. */
const SAMPLING_MS = 250;

/** @type {import('./start-watchdog.ts').ThreadData} */
const shared = workerData;

/** Measures the time that the main thread spends running, or sleeping of its own will. */
class Stopwatch {
  elapsedMs = 0;
  /** @type {ReturnType<typeof sample> | undefined} */
  #last;

  reset() {
    this.elapsedMs = 0;
    this.#last = undefined;
  }

  advance() {
    const [last, now] = [this.#last, sample()];
    this.#last = now;
    if (last === undefined) return;
    const stepMs = now.atMs - last.atMs;
    const onTimeMs = stepMs <= ON_TIME_MS ? stepMs : 0;
    if (now.thread === undefined || last.thread === undefined) {
      this.elapsedMs += onTimeMs;
      return;
    }
    // The kernel adds a wait for a CPU to its total only once it is over, so a thread that is awake goes by its CPU time.
    // That has a cap, since a virtual machine that was frozen may count the gap as CPU time.
    const ranMs = Math.min(now.thread.ranMs - last.thread.ranMs, ON_TIME_MS);
    const waitedMs = now.thread.waitedMs - last.thread.waitedMs;
    this.elapsedMs += now.thread.isAsleep ? Math.max(ranMs, onTimeMs - waitedMs) : ranMs;
  }
}

/** The time, and what Linux says of the main thread. */
function sample() {
  const atMs = performance.now();
  try {
    const [ranNs, waitedNs] = readFileSync('/proc/self/schedstat', 'latin1').split(' ').map(Number);
    const stat = readFileSync('/proc/self/stat', 'latin1');
    const isAsleep = stat[stat.lastIndexOf(')') + 2] === 'S';
    return { atMs, thread: ranNs > 0 ? { ranMs: ranNs / 1e6, waitedMs: waitedNs / 1e6, isAsleep } : undefined };
  } catch {
    return { atMs, thread: undefined };
  }
}

/**
 * A session that stayed connected would make the process wait for it at its exit.
 * @template T
 * @param {(session: Session) => Promise<T>} use
 * @returns {Promise<T>}
 */
async function inMainThread(use) {
  const session = new Session();
  session.connectToMainThread();
  try {
    return await use(session);
  } finally {
    session.disconnect();
  }
}

/**
 * @param {Session} session
 * @returns {Promise<string>}
 */
async function takeStack(session) {
  const { result } = await session.post('Runtime.evaluate', { expression: shared.stackExpression, silent: true });
  return String(result.value);
}

/**
 * A loop of promises may be caught between two of its jobs, where the stack has none of its frames.
 * @param {Session} session
 * @returns {Promise<string>}
 */
async function takeDeepestStack(session) {
  let deepest = '';
  for (const endMs = performance.now() + SAMPLING_MS; performance.now() < endMs;) {
    const stack = await takeStack(session);
    if (stack.length > deepest.length) deepest = stack;
    await sleep(1);
  }
  return deepest;
}

/**
 * A session that turns its debugger on is told at once if the program is paused.
 * @returns {Promise<boolean>}
 */
async function isAtBreakpoint() {
  if (Atomics.load(shared.isDebuggable, 0) === 0) return false;
  return inMainThread(async (session) => {
    let isPaused = false;
    session.on('Debugger.paused', () => (isPaused = true));
    await Promise.race([session.post('Debugger.enable'), sleep(ANSWER_MS)]);
    return isPaused;
  });
}

const callWatch = new Stopwatch();
let watchedCall = 0;
/** A call that a debugger has held has no limit, since nobody knows how much of its time was its own. */
let debuggedCall = 0;

/**
 * Each flag is set by a compare-and-swap, which fails if the call has left. Once it is doomed, it cannot leave.
 * @returns {Promise<boolean>} Whether a call is under way that is within its limit.
 */
async function watchCall() {
  const call = Atomics.load(shared.call, 0);
  const { overdue, doomed } = shared.flags;
  if (call !== watchedCall) {
    watchedCall = call;
    callWatch.reset();
    if (call !== 0) callWatch.advance();
    return call !== 0;
  }
  if (call === 0 || (call & doomed) !== 0) return false;
  if (call === debuggedCall) return true;

  callWatch.advance();
  const isOverdue = (call & overdue) !== 0;
  if (callWatch.elapsedMs < (isOverdue ? GRACE_MS : Atomics.load(shared.limitMs, 0))) return !isOverdue;
  if (await isAtBreakpoint()) {
    debuggedCall = call;
    return true;
  }
  const flagged = call | (isOverdue ? doomed : overdue);
  if (Atomics.compareExchange(shared.call, 0, call, flagged) !== call) return false;
  watchedCall = flagged;
  callWatch.elapsedMs = 0;
  // This is not awaited, so that the event loop is still watched if the main thread never answers.
  if (isOverdue) void inMainThread(terminate);
  return false;
}

/** @param {Session} session */
async function terminate(session) {
  await takeStack(session).catch(() => undefined);
  await session.post('Runtime.terminateExecution');
}

const loopWatch = new Stopwatch();
let heartbeat = 0;
let heartbeatAtMs = performance.now();

/** @param {boolean} isExcused */
async function watchLoop(isExcused) {
  const beat = Atomics.load(shared.heartbeat, 0);
  const stuckMs = Atomics.load(shared.stuckMs, 0);
  if (beat !== heartbeat || isExcused || stuckMs === 0) {
    [heartbeat, heartbeatAtMs] = [beat, performance.now()];
    loopWatch.reset();
  }
  if (performance.now() - heartbeatAtMs < QUIET_MS) return;
  loopWatch.advance();
  if (loopWatch.elapsedMs < stuckMs - QUIET_MS) return;
  if (await isAtBreakpoint()) loopWatch.reset();
  else await kill(stuckMs);
}

/**
 * The log and `process.exit` belong to the main thread, so this writes a line of the log's form itself.
 * @param {number} stuckMs
 */
async function kill(stuckMs) {
  try {
    const stack = await Promise.race([
      inMainThread(takeDeepestStack),
      sleep(ANSWER_MS, 'in a system call or an addon'),
    ]);
    const msg = `the process has been stuck for ${stuckMs / 1000} s, and is killed`;
    const line = { level: 'error', time: new Date(), service: 'watchdog', pid: process.pid, err: { stack }, msg };
    // A log that nobody reads may be the very thing that the main thread is stuck on.
    await Promise.race([new Promise((resolve) => write(2, `${JSON.stringify(line)}\n`, resolve)), sleep(ANSWER_MS)]);
  } finally {
    process.kill(process.pid, 'SIGKILL');
    // The first process of a container cannot kill itself.
    await inMainThread((session) => session.post('Runtime.evaluate', { expression: 'process.reallyExit(1)' }));
  }
}

parentPort?.postMessage('watching');
for (;;) {
  const isTiming = watchedCall !== 0 || performance.now() - heartbeatAtMs >= QUIET_MS;
  await sleep(isTiming ? POLL_MS : IDLE_POLL_MS);
  await watchLoop(await watchCall());
}
