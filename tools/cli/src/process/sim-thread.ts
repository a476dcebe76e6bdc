// The entry of a thread of `fraynet sim`. It answers each seed that it is sent with that seed's result.
import { parentPort, workerData } from 'node:worker_threads';
import type { SimulatedGame } from '@fraynet/simulation';

// Lint allows only late imports of the simulator, so that servers do not carry it. Seeds wait in the port meanwhile.
const { simulate } = await import('@fraynet/simulation');

parentPort?.on('message', (seed: number) => {
  parentPort?.postMessage(simulate(seed, workerData as SimulatedGame | undefined));
});
