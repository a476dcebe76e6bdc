import type { VirtualPlayer } from '@fraynet/testing';
import { aimedAt, REST, RUN_SPEED, ShootingCluster, WALL_Z, type ShootingGame } from './shooting-cluster.ts';

export const PEEK_HZ = 60;
const FRAME_MS = 4;

export interface Duellist {
  readonly rttMs: number;
  readonly reactionMs: number;
}

/**
 * One player steps out from behind the wall, where another is waiting. Each fires a reaction time after first seeing
 * the other.
 */
function peek(
  peeker: Duellist,
  victim: Duellist,
  isHarmless: boolean,
): { cluster: ShootingCluster; players: VirtualPlayer<ShootingGame>[] } {
  const cluster = new ShootingCluster({ tickHz: PEEK_HZ, hasWall: true, isHarmless });
  const [first, second] = [
    cluster.joinAt(-2, WALL_Z + 1, { link: { delayMs: peeker.rttMs / 2 }, frameMs: FRAME_MS }),
    cluster.joinAt(0, 0, { link: { delayMs: victim.rttMs / 2 }, frameMs: FRAME_MS }),
  ];
  cluster.run(4000);
  for (const [player, other, { reactionMs }] of [
    [first, second, peeker],
    [second, first, victim],
  ] as const) {
    const seen = player.client.entities.get(other.client.self.id)!;
    const peekerAt = player === first ? player.client.self.body.position : seen.body.position;
    let fireMs = Infinity;
    let hasFired = false;
    player.input = ({ self }) => {
      if (peekerAt.x > 0) fireMs = Math.min(fireMs, cluster.nowMs + reactionMs);
      const fire = !hasFired && cluster.nowMs >= fireMs;
      hasFired ||= fire;
      const strafe = player === first && peekerAt.x < 0.1 * RUN_SPEED ? 1 : REST.strafe;
      return { ...aimedAt(self, seen.body.position), strafe, fire };
    };
  }
  cluster.run(2500);
  return { cluster, players: [first, second] };
}

export function deadAfterPeek(peeker: Duellist, victim: Duellist): string[] {
  const { players } = peek(peeker, victim, false);
  return ['peeker', 'victim'].filter((_, i) => players[i].client.self.life.isDead);
}

/** The slowest reaction with which the victim still shoots first: how far its shot leads if it takes no time. */
export function victimWindowMs(peeker: Duellist, victimRttMs: number): number {
  const { cluster, players } = peek(peeker, { rttMs: victimRttMs, reactionMs: 0 }, true);
  const [peekerTick, victimTick] = players.map(
    ({ client }) => cluster.shots.find(({ by }) => by === client.self.id)!.tick,
  );
  return ((peekerTick - victimTick) * 1000) / PEEK_HZ;
}
