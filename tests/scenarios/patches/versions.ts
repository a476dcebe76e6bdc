// Versions of one small game, for the tests of patches.
import type { Fields } from '@fraynet/schema';
import { startCluster, type TestClusterOptions, type TestPlayer } from '@fraynet/testing';
import { component, defineGame, q, type Game } from 'fraynet';
import { defineServer, type SaveStore, type ServerDefinition } from 'fraynet/server';

export const body = component({ position: q.vec3({ step: 0.01, max: 2000 }) });
export const count = q.uint({ max: 1e6 });
export const HALVES = { regions: { columns: 2, rows: 1, sizeM: 200 } };

/** A component that clients are not sent, so that versions which differ in it can run side by side. */
export const onServer = (fields: Fields) => component(fields, { upTo: 'server' });

type Parts = Partial<Record<'player' | 'chest' | 'kinds', object> & Record<'game' | 'server', { timers?: object }>>;

/** Each timer of `game` does nothing unless `server` says otherwise. */
export function version({ player, chest, kinds, game, server }: Parts = {}): ServerDefinition {
  const entities = { player: { body, ...player }, chest: { body, ...chest }, ...kinds };
  const idle = Object.fromEntries(Object.keys(game?.timers ?? {}).map((name) => [name, () => undefined]));
  const defined: Game = defineGame({ entities, input: {}, step() {}, ...(game as object) });
  return defineServer(defined, { ...server, timers: { ...idle, ...server?.timers } } as never);
}

/** A `saves.store` in memory, which counts its writes. */
export function database(): SaveStore & { writes: number; recordOf(account: string): unknown } {
  const rows = new Map<string, { record: string; revision: number }>();
  return {
    writes: 0,
    load: async (account) => rows.get(account),
    async save(account, record, revision) {
      if (rows.get(account)?.revision !== revision) return undefined;
      rows.set(account, { record, revision: ++this.writes });
      return this.writes;
    },
    recordOf: (account) => JSON.parse(rows.get(account)!.record),
  };
}

/** A cluster, with the ways that these tests use it. */
export function clusterOf(server: ServerDefinition, options: TestClusterOptions = {}) {
  const cluster = startCluster(server, options);
  const leave = async ({ client }: TestPlayer<Game>) => {
    client.close();
    await cluster.run(300);
  };
  /** Logs in, does something to the player, and logs out. Gives what that returns, as plain data. */
  const visit = async (account: string, act: (entity: object, world: object) => unknown) => {
    const player = await cluster.join({ account });
    const seen = await cluster.arrange(player.entity, (entity, world) => JSON.stringify(act(entity, world)));
    await leave(player);
    return seen && JSON.parse(seen);
  };
  const moveTo = async (entity: TestPlayer<Game>['entity'], x: number) => {
    await cluster.arrange(entity, ({ body }) => void Object.assign(body.position as object, { x }));
    await cluster.run(400);
  };
  return { cluster, visit, leave, moveTo };
}
