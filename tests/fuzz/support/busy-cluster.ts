import {
  FeatureCluster,
  shuttle,
  STILL,
  type FeatureGame,
  type FeatureOptions,
  type FeaturePlayer,
} from '@fraynet/scenarios';
import type { Durable, Player, World } from 'fraynet/server';

const HALVES = { regions: { columns: 2, rows: 1, sizeM: 1000 } };
const RECOVERY_MS = 40_000;
const ATTEMPT_MS = 4000;

/** Two regions, and play across their border that makes every sort of message. */
export class BusyCluster extends FeatureCluster {
  constructor(options: FeatureOptions) {
    // A real promise could not settle within a run in virtual time.
    const run = (): Promise<number> =>
      ({ then: (resolve: (value: number) => void) => this.scheduler.after(200, () => resolve(2)) }) as Promise<number>;
    const tasks = { appraise: { run, done: (): void => undefined } };
    const handlers = { tasks, commands: { give }, onStart: furnish, systems: [stir] };
    // `FeatureCluster` fills in the other commands.
    super({ rates: HALVES, zones: 2, handlers: handlers as unknown as FeatureOptions['handlers'], ...options });
  }

  joinBusy(account: string): FeaturePlayer {
    const player = this.connectBusy(account);
    this.runUntil(() => player.core.isInWorld);
    return player;
  }

  /** A player who runs to and fro across the border, and gives commands. */
  connectBusy(account: string): FeaturePlayer {
    const run = shuttle(4);
    let frames = 0;
    return this.connect({
      account,
      frameMs: 33,
      input: (client) => {
        const other = this.players.find((one) => one.account !== account && one.core.isInWorld)?.client.self.id ?? null;
        const commands = [
          () => client.commands.count({ number: frames }),
          () => client.commands.countAnyhow({ number: frames }),
          () => client.commands.echo({ bytes: new Uint8Array(1500).fill(frames) }),
          () => client.commands.buy({ gold: 0 }),
          () => client.commands.give({ to: other, gold: 0 }),
        ];
        if (++frames % 4 === 0) commands[(frames / 4) % commands.length]().catch(() => undefined);
        return { ...run(client), jump: frames % 7 === 0 };
      },
    });
  }

  /** Whether, within the limit, the player's inputs move it on the server and a command of its own is answered. */
  plays(player: FeaturePlayer, limitMs: number): boolean {
    const { core } = player;
    if (!core.isInWorld) return false;
    const jumps = (): number =>
      (core.layout.player.struct.load(core.replica!.serverLanes, 0) as FeaturePlayer['client']['self']).jumps.count;
    const before = jumps();
    let isAnswered = false;
    player.input = () => ({ ...STILL, jump: true });
    core.command('count', { number: 1 }, ({ ok }) => (isAnswered = ok));
    const isDone = (): boolean => isAnswered && jumps() > before + 20;
    for (let ms = 0; ms < limitMs && !isDone() && !core.disconnect; ms += 50) this.run(50);
    return isDone();
  }

  /** Whether a new account can play, if not at once then after the longest that a service remembers a wrong epoch. */
  admitsPlayers(): boolean {
    for (const endMs = this.nowMs + RECOVERY_MS; this.nowMs < endMs;) {
      const player = this.connect({ input: () => STILL, frameMs: 33 });
      for (let ms = 0; ms < ATTEMPT_MS && !player.core.isInWorld; ms += 50) this.run(50);
      if (this.plays(player, ATTEMPT_MS)) return true;
      player.core.close();
    }
    return false;
  }
}

/** Whatever a client names, this does not throw, so any error in the log is the framework's. */
function give(
  world: World<FeatureGame>,
  player: Player<FeatureGame>,
  { to }: { to: number | null },
): Durable<boolean> | false {
  const target = world.get(to);
  return target?.kind === 'player' && target !== player.entity && world.transfer('gift', player, target, { gold: 0 });
}

function furnish(world: World<FeatureGame>): void {
  for (const x of [-60, -2, 2, 60]) world.spawn('crate', { body: { position: { x } }, look: { name: 'é' } });
  world.spawn('crate', { cloak: { worn: 'partly' } });
}

function stir(world: World<FeatureGame>): void {
  if (world.tick % 5 !== 0) return;
  const number = world.tick % 1000;
  for (const crate of world.all('crate')) {
    crate.pose.mood = number % 2 ? 'calm' : 'angry';
    world.emit('bang', crate, { about: crate.id });
    if (crate.look.name === 'brief') world.despawn(crate);
  }
  for (const { entity } of world.players) {
    world.after(0.5, 'pay', entity, { gold: 1 });
    world.emit('shout', entity, { about: entity.id });
    const near = world.within(entity.body.position, 20);
    for (const other of near) world.affect('tip', other, { gold: 1 });
    entity.cloak.watching = near.at(-1)?.id ?? null;
    if (number % 3 === 0) world.spawn('crate', { body: { position: entity.body.position }, look: { name: 'brief' } });
    if (number % 4 === 0) world.start('appraise', entity, { item: number });
  }
  world.emit('news', null, { number });
  world.emit('flash', null, { number });
}
