// `fraynet bots --workers N`: the parent's side, and then a worker's. Each worker plays a share of the bots. The parent
// tells them all when to begin measuring, and passes on where each one's bots are.
import type * as Bots from '@fraynet/bots';
import type { BotOptions, BotProgress, ProcessRecord } from '@fraynet/bots';
import type { Invocation } from '../commands/command.ts';
import { Child, supervised, tellParent } from './child.ts';

const WORKER_VARIABLE = 'FRAYNET_WORKER_INDEX';
/** Time enough for every worker to hear of the start before it comes. */
const START_NOTICE_MS = 200;

type ToWorker = { readonly places: readonly string[] } | { readonly startUnixMs: number } | { readonly stop: true };

/** If one worker fails, so does the run. */
export async function runWorkers(
  { settings, texts, terminal, lifetime }: Invocation<'workers' | 'startAt'>,
  onProgress: (workers: BotProgress[]) => void,
): Promise<ProcessRecord[]> {
  const workers = Array.from({ length: settings.workers }, (_, index) => {
    const options = { env: { [WORKER_VARIABLE]: String(index) }, execArgv: process.execArgv };
    return new Child(`worker ${index + 1}`, 'bots', texts, terminal, options);
  });
  const tellAll = (message: ToWorker): void => workers.forEach((worker) => worker.send(message));
  const places = workers.map(() => '');
  const progresses = new Map<Child, BotProgress>();
  const warming = new Set(workers);

  /** A worker that has ended holds nobody up either. */
  function stopWaitingFor(worker: Child): void {
    if (warming.delete(worker) && warming.size === 0)
      tellAll({ startUnixMs: Math.max(Date.now() + START_NOTICE_MS, settings.startAt ?? 0) });
  }

  const records = workers.map(async (worker, index) => {
    let record: ProcessRecord | undefined;
    lifetime.onEnd(() => worker.stop());
    worker.on('progress', (progress) => {
      if (progresses.set(worker, progress).size === workers.length) onProgress([...progresses.values()]);
    });
    worker.on('places', (own) => {
      places[index] = own;
      // The others' go only as an answer, so that none pile up before a worker that has stalled.
      worker.send({ places: places.toSpliced(index, 1) } satisfies ToWorker);
    });
    worker.on('isWarm', () => stopWaitingFor(worker));
    worker.on('record', (news) => {
      [record, places[index]] = [news, ''];
      stopWaitingFor(worker);
    });
    const ending = await worker.ended;
    if (!record) throw new Error(worker.failure === undefined ? ending : `${worker.name} failed: ${ending}`);
    return record;
  });

  // A signal could reach a worker before it listens for one, whereas a message waits.
  void lifetime.stopped.then(() => tellAll({ stop: true }));
  return Promise.all(records).finally(() => tellAll({ stop: true }));
}

/** Undefined unless this process is a worker. */
export const workerIndex =
  supervised && WORKER_VARIABLE in process.env ? Number(process.env[WORKER_VARIABLE]) : undefined;

/** Plays this worker's share of the bots, measures when the parent says, and hands it the record. */
export async function runAsWorker(runBots: typeof Bots.runBots, options: BotOptions, stop: () => void): Promise<void> {
  let startUnixMs = Infinity;
  let isWarm = false;
  let others = new Float32Array(0);
  process.on('message', (message: ToWorker) => {
    if ('stop' in message) stop();
    else if ('startUnixMs' in message) startUnixMs = message.startUnixMs;
    else {
      const bytes = Buffer.concat(message.places.map((text) => Buffer.from(text, 'base64')));
      // The copy is aligned, which a slice of Buffer's pool need not be.
      others = new Float32Array(new Uint8Array(bytes).buffer);
    }
  });
  const record = await runBots({
    ...options,
    onProgress: (progress) => void tellParent({ progress }),
    mayMeasure() {
      if (!isWarm) void tellParent({ isWarm: (isWarm = true) });
      return Date.now() >= startUnixMs;
    },
    exchangePlaces({ buffer, byteOffset, byteLength }) {
      void tellParent({ places: Buffer.from(buffer, byteOffset, byteLength).toString('base64') });
      return others;
    },
  });
  await tellParent({ record });
}
