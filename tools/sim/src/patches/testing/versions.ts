// Versions of one small game, for the tests of patches.
import { component, defineGame, q } from 'fraynet';
import { defineServer } from 'fraynet/server';
import { startCluster } from '../../studio/index.ts';

export const body = component({ position: q.vec3({ step: 0.01, max: 2000 }) });
export const count = q.uint({ max: 1e6 });
export const HALVES = { regions: { columns: 2, rows: 1, sizeM: 200 } };

/** A component that clients are not sent, so that versions which differ in it can run side by side. */
export const onServer = (fields) => component(fields, { upTo: 'server' });

/** Each timer of `game` does nothing unless `server` says otherwise. */
export function version({ player = {}, chest = {}, kinds = {}, game = {}, server = {} } = {}) {
  const entities = { player: { body, ...player }, chest: { body, ...chest }, ...kinds };
  const timers = Object.fromEntries(Object.keys(game.timers ?? {}).map((name) => [name, () => undefined]));
  return defineServer(defineGame({ entities, input: {}, step() {}, ...game }), {
    ...server,
    timers: { ...timers, ...server.timers },
  });
}

/** A `saves.store` in memory, which counts its writes. */
export function database() {
  const rows = new Map();
  const store = {
    writes: 0,
    load: async (account) => rows.get(account),
    async save(account, record, revision) {
      if (rows.get(account)?.revision !== revision) return undefined;
      rows.set(account, { record, revision: ++store.writes });
      return store.writes;
    },
    recordOf: (account) => JSON.parse(rows.get(account).record),
  };
  return store;
}

/** A cluster, with the ways that these tests use it. */
export function clusterOf(server, options = {}) {
  const cluster = startCluster(server, options);
  const leave = async ({ client }) => {
    client.close();
    await cluster.run(300);
  };
  /** Logs in, does something to the player, and logs out. Gives what that returns, as plain data. */
  const visit = async (account, act) => {
    const player = await cluster.join({ account });
    const seen = await cluster.arrange(player.entity, (entity, world) => JSON.stringify(act(entity, world)));
    await leave(player);
    return seen && JSON.parse(seen);
  };
  const moveTo = async (entity, x) => {
    await cluster.arrange(entity, (own) => void (own.body.position.x = x));
    await cluster.run(400);
  };
  return { cluster, visit, leave, moveTo };
}
