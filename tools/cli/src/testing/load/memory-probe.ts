// Preloaded into the processes of a benchmark. On SIGUSR2 each collects its garbage, and logs what it still holds.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

export interface Holdings {
  /** The heap, and the buffers outside it. */
  readonly liveBytes: number;
  readonly rssBytes: number;
  /** Sockets, timers and requests. */
  readonly handles: number;
}

let collect: (() => void) | undefined;

process.on('SIGUSR2', () => {
  setFlagsFromString('--expose-gc');
  collect ??= runInNewContext('gc') as () => void;
  // Buffers are freed after the collection that finds them dead, and the next one waits for that.
  collect();
  collect();
  const { heapUsed, external, rss } = process.memoryUsage();
  const handles = process.getActiveResourcesInfo().length;
  const holdings: Holdings = { liveBytes: heapUsed + external, rssBytes: rss, handles };
  process.stderr.write(`${JSON.stringify({ level: 'debug', msg: 'collected its garbage', holdings })}\n`);
});
