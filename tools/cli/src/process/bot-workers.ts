import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { BotOptions, BotProgress, ProcessRecord } from '@fraynet/bots';
import { spawnTethered, type TetheredProcess } from '@fraynet/programs';
import { packageRoot, writeLogLine } from '@fraynet/telemetry/adapters';
import type { BotsPackage } from '../commands/bots-and-report.ts';
import type { Invocation } from '../commands/command.ts';
import { variablesOf } from '../settings/resolve-settings.ts';
import { supervised, SUPERVISED_VARIABLE } from './child.ts';

/** Time enough for every worker to hear of the start before it comes. */
const START_NOTICE_MS = 200;

type Parent = Pick<Invocation<'workers' | 'startAt'>, 'settings' | 'texts' | 'terminal' | 'lifetime'>;

/** A process that plays a share of the bots, and does not outlive this one. */
class Worker {
  /** Rejects if it ends without one. */
  readonly record: Promise<ProcessRecord>;
  progress: BotProgress | undefined;
  places = '';
  /** It waits for the start, or has ended and so holds nobody up. */
  isReady = false;
  readonly #process: TetheredProcess;

  constructor(index: number, { texts, terminal, lifetime }: Parent, onMessage: (message: FromWorker) => void) {
    const env = { ...process.env, ...variablesOf(texts), [SUPERVISED_VARIABLE]: '1', [WORKER_VARIABLE]: `${index}` };
    const script = join(packageRoot(), 'dist', 'cli.js');
    this.#process = spawnTethered(process.execPath, [...process.execArgv, script, 'bots'], { env, ipc: true });
    const { child, exited, stop } = this.#process;
    lifetime.onEnd(stop);
    if (child.stderr) createInterface({ input: child.stderr }).on('line', (line) => writeLogLine(terminal, line));

    let record: ProcessRecord | undefined;
    let failure: string | undefined;
    child.on('message', (message: FromWorker) => {
      if ('progress' in message) this.progress = message.progress;
      else if ('places' in message) this.places = message.places;
      else if ('failure' in message) failure = message.failure;
      else this.isReady = true;
      if ('record' in message) [record, this.places] = [message.record, ''];
      onMessage(message);
    });
    this.record = exited.then((how) => {
      if (!record)
        throw new Error(`worker ${index + 1} ${failure === undefined ? `ended with ${how}` : `failed: ${failure}`}`);
      return record;
    });
  }

  send(message: ToWorker): void {
    // With a callback, a channel that has closed is no error here. `record` tells of that.
    this.#process.child.send(message, () => undefined);
  }
}

/** Runs the bots in `--workers` processes, which start measuring together. If one fails, so does the run. */
export async function runWorkers(
  parent: Parent,
  onProgress: (workers: BotProgress[]) => void,
): Promise<ProcessRecord[]> {
  const { settings, lifetime } = parent;
  let hasStarted = false;
  const workers = Array.from(
    { length: settings.workers },
    (_, index) => new Worker(index, parent, (message) => hear(index, message)),
  );
  const tellAll = (message: ToWorker): void => workers.forEach((worker) => worker.send(message));

  function hear(index: number, message: FromWorker): void {
    // These go only as an answer, so that none pile up before a worker that has stalled.
    if ('places' in message) workers[index].send({ places: workers.toSpliced(index, 1).map(({ places }) => places) });
    const progresses = 'progress' in message ? workers.flatMap(({ progress }) => progress ?? []) : [];
    if (progresses.length === workers.length) onProgress(progresses);
    if (hasStarted || !workers.every(({ isReady }) => isReady)) return;
    hasStarted = true;
    tellAll({ startUnixMs: Math.max(Date.now() + START_NOTICE_MS, settings.startAt ?? 0) });
  }

  // A signal could reach a worker before it is ready for one, where a message waits.
  void lifetime.unlessStopped(new Promise<never>(() => undefined)).then(() => tellAll({ stop: true }));
  try {
    return await Promise.all(workers.map(({ record }) => record));
  } finally {
    tellAll({ stop: true });
  }
}

// A worker's end of the channel to the `fraynet bots` that started it.

export const WORKER_VARIABLE = 'FRAYNET_WORKER_INDEX';

/** `places` are the bytes of a Float32Array, as base64. */
export type FromWorker =
  | { readonly progress: BotProgress }
  | { readonly places: string }
  | { readonly isWarm: true }
  | { readonly record: ProcessRecord }
  | { readonly failure: string };

export type ToWorker =
  { readonly places: readonly string[] } | { readonly startUnixMs: number } | { readonly stop: true };

/** Undefined unless this process is a worker. */
export const workerIndex =
  supervised && WORKER_VARIABLE in process.env ? Number(process.env[WORKER_VARIABLE]) : undefined;

/** Plays this worker's share of the bots, measures when the parent says, and hands it the record. */
export async function runAsWorker(bots: BotsPackage, options: BotOptions, stop: () => void): Promise<void> {
  let startUnixMs = Infinity;
  let isWarm = false;
  let others = new Float32Array(0);
  process.on('message', (message: ToWorker) => {
    if ('stop' in message) stop();
    else if ('startUnixMs' in message) startUnixMs = message.startUnixMs;
    else others = decodePlaces(message.places);
  });
  const record = await bots.runBots({
    ...options,
    onProgress: (progress) => void tell({ progress }),
    mayMeasure() {
      if (!isWarm) void tell({ isWarm: (isWarm = true) });
      return Date.now() >= startUnixMs;
    },
    exchangePlaces(own) {
      void tell({ places: encodePlaces(own) });
      return others;
    },
  });
  await tell({ record });
}

function encodePlaces({ buffer, byteOffset, byteLength }: Float32Array): string {
  return Buffer.from(buffer, byteOffset, byteLength).toString('base64');
}

function decodePlaces(texts: readonly string[]): Float32Array<ArrayBuffer> {
  // The copy is aligned, which a slice of Buffer's pool need not be.
  return new Float32Array(new Uint8Array(Buffer.concat(texts.map((text) => Buffer.from(text, 'base64')))).buffer);
}

/** Resolves once the message is sent, or the parent is found gone. */
function tell(message: FromWorker): Promise<void> {
  return new Promise((resolve) => process.send?.(message, undefined, undefined, () => resolve()));
}
