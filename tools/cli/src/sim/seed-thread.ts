// The entry of a thread of `fraynet sim`. It answers each seed that it is sent with that seed's result.
import { parentPort, workerData } from 'node:worker_threads';
import { simulate, type SimulatedGame } from '@fraynet/sim';

parentPort?.on('message', (seed: number) => {
  parentPort?.postMessage(simulate(seed, workerData as SimulatedGame | undefined));
});
