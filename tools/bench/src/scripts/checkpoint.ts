// How long the checkpoint of a large region holds its zone up, and how long each slice of its restore does.
import { component, defineGame, q, timer } from '@fraynet/schema';
import { VirtualCluster } from '@fraynet/testing';
import { defineServer } from '@fraynet/world';
import { median, sum } from '../harness/figures.ts';

const ROCKS = 22_000;
const GRAINS = 44;
const CHECKPOINTS = 5;
/** A checkpoint is taken as a commit starts, and compressed once that is written: within this many steps of 1 ms. */
const COMMIT_STEPS = 30;

const body = component({ position: q.vec3({ step: 0.01 }) });
const ore = component({ grains: q.array(q.uint({ max: 1e9 }), { length: GRAINS }) }, { upTo: 'server' });
const game = defineGame({
  entities: { player: { body }, rock: { body, ore } },
  input: {},
  timers: { erode: timer() },
  step: () => undefined,
});
const server = defineServer(game, {
  onStart(world) {
    for (let i = 0; i < ROCKS; i++) {
      const position = { x: 2000 * world.random(), z: 2000 * world.random() };
      const grains = Array.from({ length: GRAINS }, () => 1e9 * world.random());
      world.after(i / 20, 'erode', world.spawn('rock', { body: { position }, ore: { grains } }));
    }
  },
  timers: { erode: () => undefined },
});

const cluster = new VirtualCluster({ server, zones: 2, aois: 0 });
cluster.run(3000);

// A real zone compresses and writes off its thread, so that time is left out.
let storeMs = 0;
let checkpoints = 0;
const ask = cluster.store.ask.bind(cluster.store);
cluster.store.ask = (...call) => {
  const startMs = performance.now();
  if (call[1].op === 'gzip') checkpoints++;
  ask(...call);
  storeMs += performance.now() - startMs;
};

/** The time of each step of the cluster, in order. */
function timeSteps(isDone: () => boolean): number[] {
  const timesMs: number[] = [];
  while (!isDone()) {
    const startMs = performance.now();
    storeMs = 0;
    cluster.run(1);
    timesMs.push(performance.now() - startMs - storeMs);
  }
  return timesMs;
}

const { counters } = cluster;
const taking = Array.from({ length: CHECKPOINTS }, (_, taken) =>
  Math.max(...timeSteps(() => checkpoints > taken).slice(-COMMIT_STEPS)),
);
// Half a minute on, the restore also has a journal to read.
cluster.run(30_000);
cluster.zones[0].status = 'killed';
const restoring = timeSteps(() => counters.total('takeovers') > 0);
console.table({
  'checkpoint, MB': +(counters.total('checkpoint_bytes') / counters.total('checkpoints') / 1e6).toFixed(1),
  'median step that takes one, ms': +median(taking).toFixed(1),
  'longest such step, ms': +Math.max(...taking).toFixed(1),
  'restore, ms': Math.round(sum(restoring)),
  'longest step of the restore, ms': Math.round(Math.max(...restoring)),
});
