import { aimedAt, RangeCluster, REST, RUN_SPEED, WALL_Z } from './range.ts';

export const PEEK_HZ = 60;
const FRAME_MS = 4;

export interface Duellist {
  readonly rttMs: number;
  readonly reactionMs: number;
}

/**
 * One player steps out from behind the wall, where another is waiting. Each fires a reaction time after first seeing
 * the other. Returns who dies, and how long before the peeker's shot the victim's reached the zone's tick.
 */
export function peek(peeker: Duellist, victim: Duellist, seed = 1): { dead: string[]; leadMs: number } {
  const cluster = new RangeCluster({ tickHz: PEEK_HZ, hasWall: true, seed });
  const [first, second] = [
    cluster.joinAt(-2, WALL_Z + 1, { link: { delayMs: peeker.rttMs / 2 }, frameMs: FRAME_MS }),
    cluster.joinAt(0, 0, { link: { delayMs: victim.rttMs / 2 }, frameMs: FRAME_MS }),
  ];
  cluster.run(4000);
  const peekerId = first.client.self.id;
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
  const tickOf = (isPeeker: boolean): number => cluster.shots.find(({ by }) => (by === peekerId) === isPeeker)!.tick;
  const dead = [first, second].flatMap(({ client }, i) => (client.self.life.isDead ? ['peeker', 'victim'][i] : []));
  return { dead, leadMs: ((tickOf(true) - tickOf(false)) * 1000) / PEEK_HZ };
}

/** The slowest reaction with which the victim still shoots first. */
export function victimWindowMs(peeker: Duellist, victimRttMs: number, seed = 1): number {
  return peek(peeker, { rttMs: victimRttMs, reactionMs: 0 }, seed).leadMs;
}
