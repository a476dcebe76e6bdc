// How long the checkpoint of a large region holds its zone up, and how long each slice of its restore does.
import { component, defineGame, q, timer } from '@fraynet/schema';
import { defineServer } from '@fraynet/world';
import { VirtualCluster } from './virtual-cluster.ts';

const ROCKS = 22_000;
const GRAINS = 44;
const CHECKPOINTS = 20;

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
const ask = cluster.store.ask.bind(cluster.store);
cluster.store.ask = (...call) => {
  const startMs = performance.now();
  ask(...call);
  storeMs += performance.now() - startMs;
};

/** The time of each step of the cluster, longest first. */
function timeSteps(isDone: () => boolean): number[] {
  const timesMs: number[] = [];
  while (!isDone()) {
    const startMs = performance.now();
    storeMs = 0;
    cluster.run(1);
    timesMs.push(performance.now() - startMs - storeMs);
  }
  return timesMs.sort((a, b) => b - a);
}

const { counters } = cluster;
const endMs = cluster.nowMs + 1000 * CHECKPOINTS;
const running = timeSteps(() => cluster.nowMs >= endMs);
cluster.zones[0].status = 'killed';
const restoring = timeSteps(() => counters.total('takeovers') > 0);
console.table({
  'checkpoint, MB': +(counters.total('checkpoint_bytes') / counters.total('checkpoints') / 1e6).toFixed(1),
  'median step that takes one, ms': +running[CHECKPOINTS / 2].toFixed(1),
  'longest step, ms': +running[0].toFixed(1),
  'restore, ms': Math.round(restoring.reduce((sum, ms) => sum + ms, 0)),
  'longest step of the restore, ms': Math.round(restoring[0]),
});
