import type { PlayerOptions } from '@fraynet/testing';
import { YardCluster, type Yard, type YardOptions, type YardPlayer } from './yard.ts';

/** A yard with more going on than 256 kbit/s can tell of, and a player whose view of it has settled. */
export function crowdedYard(
  player: PlayerOptions<Yard>,
  options: YardOptions = {},
): { cluster: YardCluster; player: YardPlayer } {
  const cluster = new YardCluster(options);
  const crates = cluster.spawnCrates(cluster.scatter(600, 110));
  cluster.systems.push(({ tick }) => {
    for (const { body, pose } of crates) {
      body.position.y = (tick % 7) * 0.6;
      pose.mood = tick % 2 === 0 ? 'calm' : 'angry';
    }
  });
  const joined = cluster.joinAt(0, 0, { isLight: true, ...player });
  cluster.run(2000);
  return { cluster, player: joined };
}

/** What `ctl player` shows of the player's connection. */
export function factsOf({ gateways }: YardCluster, { account }: YardPlayer): Record<string, number> {
  const running = gateways.filter(({ status }) => status !== 'killed');
  return running.map(({ core }) => core.playerFacts(account)).find(Boolean) as Record<string, number>;
}

/** Runs, and returns what `look` gave every 10 ms. */
export function samples<T>(cluster: YardCluster, durationMs: number, look: () => T): T[] {
  return Array.from({ length: durationMs / 10 }, () => (cluster.run(10), look()));
}
