// A worker's end of the channel to the `fraynet bots` that started it.
import type { BotOptions, BotProgress, ProcessRecord } from '@fraynet/bots';
import { supervised } from '../serve/parent-link.ts';
import type { BotsPackage } from './bots-package.ts';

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
