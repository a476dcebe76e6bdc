// `npm run bench:features`: what each feature costs for a unit of its work, at a usual size and at ten times that.
import { FEATURES, rowOf } from '../features/features.ts';
import { BenchCluster } from '../harness/bench-cluster.ts';
import { table } from '../harness/figures.ts';
import { benchCommand, numberFrom } from '../harness/script.ts';

const command = benchCommand('features', 'Times each feature at two sizes.', Object.keys(FEATURES))
  .option('--seconds <SECONDS>', 'the least time for the trials of one feature and size', numberFrom(0, 600), 1.5)
  .parse();
const [names] = command.processedArgs as [string[]];
const { seconds } = command.opts<{ seconds: number }>();

/** Each has a new process, so that what V8 has learnt from one does not slow the next. */
function costOf(name: string, size: number): Promise<number> {
  return BenchCluster.run({}, async (cluster) => {
    const run = cluster.spawn(name, [name, String(size), String(seconds)], 'bench-features');
    await cluster.until(`${name} at ${size}`, () => run.ending !== undefined, 60_000 + 1000 * seconds);
    const cost = run.logged('cost');
    if (typeof cost !== 'number') throw new Error(run.causeOfEnd);
    return cost;
  });
}

const rows: Record<string, string>[] = [];
try {
  for (const name of names) {
    const [size] = FEATURES[name].size;
    console.error(`running: ${name}`);
    rows.push(rowOf(name, await costOf(name, size), await costOf(name, 10 * size)));
  }
} finally {
  process.stdout.write(table(rows));
}
