// A game with one of every feature, which most scenarios play, and ways for them to watch its players.
import {
  command,
  component,
  defineGame,
  effect,
  event,
  q,
  task,
  timer,
  transfer,
  type GameOptions,
  type Input,
  type Vec3,
} from '@fraynet/schema';
import { alive, type ClusterOptions, type PlayerOptions, type VirtualPlayer } from '@fraynet/testing';
import type { Entity, ServerOptions, World } from '@fraynet/world';
import { placeIn, ScriptedCluster } from './scripted-cluster.ts';

export const SPEED = 6;
/** A gift of this much is refused. */
export const UNLUCKY_GOLD = 13;
export const LARGEST_MESSAGE_BYTES = 256 * 1024;

const position = q.vec3({ step: 0.01, max: 20_000, mid: { step: 0.1 }, far: { step: 0.5 } });
const Body = component({ position, yaw: q.angle({ far: { bits: 6 } }) }, { upTo: 'far', interpolate: true });
const Look = component({ name: q.string({ max: 40 }), friend: q.entity() }, { upTo: 'mid' });
const Pose = component({ rotation: q.quaternion(), mood: q.enum(['calm', 'angry']) }, { interpolate: true });
const Purse = component(
  { gold: q.uint({ max: 1e9 }), secret: q.string({ max: 20 }), rival: q.entity() },
  { upTo: 'owner' },
);
const Jumps = component({ count: q.uint({ max: 1e6 }) }, { upTo: 'owner' });
const Cloak = component(
  { worn: q.enum(['none', 'partly', 'fully']), seer: q.bool(), watching: q.entity() },
  { upTo: 'server' },
);
const number = q.uint({ max: 1e6 });

function defineFeatureGame(rates: Pick<GameOptions<never>, 'tickHz' | 'sendHz' | 'interest' | 'regions'>) {
  return defineGame({
    ...rates,
    entities: {
      player: { body: Body, look: Look, purse: Purse, jumps: Jumps, cloak: Cloak },
      crate: { body: Body, look: Look, pose: Pose, cloak: Cloak },
      spark: { body: component({ position }, { upTo: 'near' }) },
      sign: { body: Body, text: component({ text: q.string({ max: 800 }) }, { upTo: 'mid' }) },
    },
    input: { move: q.direction2(), yaw: q.angle(), jump: q.press() },
    commands: {
      count: command({ number }, { returns: number, perSecond: 1000 }),
      countAnyhow: command({ number }, { returns: number, perSecond: 1000, ordered: false }),
      echo: command(
        { bytes: q.bytes({ max: LARGEST_MESSAGE_BYTES }) },
        { returns: q.bytes({ max: LARGEST_MESSAGE_BYTES }) },
      ),
      buy: command({ gold: number }, { returns: q.bool(), perSecond: 1000 }),
      give: command({ to: q.entity(), gold: number }, { returns: q.bool(), perSecond: 1000 }),
      rare: command({}, { perSecond: 2 }),
      whoIs: command({ id: q.entity() }, { returns: q.entity() }),
    },
    events: {
      news: event({ number }, { audience: 'everyone', reliable: true }),
      gossip: event({ number }, { audience: 'everyone', reliable: true, ordered: false }),
      blob: event({ bytes: q.bytes({ max: LARGEST_MESSAGE_BYTES }) }, { audience: 'owner', reliable: true }),
      shout: event({ about: q.entity() }, { audience: { withinM: 30 }, reliable: true }),
      bang: event({ about: q.entity() }, { audience: { withinM: 30 } }),
      flash: event({ number }, { audience: 'everyone' }),
      tingle: event({}, { audience: 'owner' }),
    },
    timers: { pay: timer({ gold: number }) },
    tasks: { appraise: task({ item: number }, { returns: number }) },
    effects: { tip: effect({ gold: number }) },
    transfers: { gift: transfer({ gold: number }) },
    step({ body, jumps }, { move, yaw, jump }, dt) {
      body.position.x += move.x * SPEED * dt;
      body.position.z += move.y * SPEED * dt;
      body.yaw = yaw;
      if (jump) jumps.count++;
    },
  });
}

export type FeatureGame = ReturnType<typeof defineFeatureGame>;
export type FeaturePlayer = VirtualPlayer<FeatureGame>;

export const STILL: Input<FeatureGame> = { move: { x: 0, y: 0 }, yaw: 0, jump: false };
const WEST: Input<FeatureGame> = { ...STILL, move: { x: -1, y: 0 } };
export const EAST: Input<FeatureGame> = { ...STILL, move: { x: 1, y: 0 } };
/** Four regions, which meet at the origin. */
export const QUARTERS = { regions: { columns: 2, rows: 2, sizeM: 1000 } };

export interface FeatureOptions extends Omit<ClusterOptions<FeatureGame>, 'server'> {
  readonly rates?: Parameters<typeof defineFeatureGame>[0];
  readonly handlers?: Partial<ServerOptions<FeatureGame>>;
}

export class FeatureCluster extends ScriptedCluster<FeatureGame> {
  /** The numbers of the `count` commands that have run, by account. */
  readonly counted: Map<string, number[]>;

  constructor({ rates = {}, handlers = {}, ...options }: FeatureOptions = {}) {
    const counted = new Map<string, number[]>();
    const count = (_world: unknown, { account }: { account: string }, data: { number: number }) => {
      counted.set(account, [...(counted.get(account) ?? []), data.number]);
      return data.number;
    };
    const all: ServerOptions<FeatureGame> = {
      onJoin(_world, { entity, account, data }) {
        entity.look.name = account;
        if (data.length > 0) entity.body.position = placeIn(data);
      },
      hide: (entity) => 'cloak' in entity && (entity.cloak.worn === 'partly' ? [3] : entity.cloak.worn === 'fully'),
      groups: ({ entity }) => (entity.cloak.seer ? [3] : []),
      promote: (_world, { entity }) => [entity.cloak.watching],
      timers: {
        pay(_world, entity, { gold }) {
          if (entity.kind === 'player') entity.purse.gold += gold;
        },
      },
      tasks: { appraise: { run: async ({ item }) => item * 2, done: () => undefined } },
      effects: {
        tip(_world, entity, { gold }) {
          if (entity.kind === 'player') entity.purse.gold += gold;
        },
      },
      transfers: {
        gift: {
          receive: (_world, { entity }, { gold }) => gold !== UNLUCKY_GOLD && ((entity.purse.gold += gold), true),
          done: (_world, { entity }, accepted, { gold }) => void (entity.purse.gold += accepted ? 0 : gold),
        },
      },
      ...handlers,
      commands: {
        count,
        countAnyhow: count,
        echo: (_world, _player, { bytes }) => bytes,
        buy(world, player, { gold }) {
          player.entity.purse.gold -= gold;
          return world.save(player, true);
        },
        give(world, player, { to, gold }) {
          player.entity.purse.gold -= gold;
          return world.transfer('gift', player, world.get(to)!, { gold });
        },
        rare: () => undefined,
        whoIs: (_world, _player, { id }) => id,
        ...handlers.commands,
      },
    };
    super(defineFeatureGame(rates), all, STILL, options);
    this.counted = counted;
  }

  /** A player's entity on the server. */
  entityOf(player: FeaturePlayer): Entity<FeatureGame, 'player'> {
    return this.copiesOf(player.client.self.id)[0] as Entity<FeatureGame, 'player'>;
  }

  /** One for each region that owns the entity. */
  copiesOf(id: number): Entity<FeatureGame>[] {
    return this.regions.flatMap(({ entities }) => (entities.owned(id) as unknown as Entity<FeatureGame>) ?? []);
  }

  /** Runs `act` in the region that owns the entity. */
  withEntity<Result>(
    id: number,
    act: (world: World<FeatureGame>, entity: Entity<FeatureGame, 'player'>) => Result,
  ): Result {
    const owns = (world: World<FeatureGame>) => world.get(id) !== undefined && world.owns(world.get(id)!);
    return this.inWorld((world) => act(world, world.get(id) as Entity<FeatureGame, 'player'>), owns);
  }

  /** The running zone that has the entity. */
  zoneOf(id: number): (typeof this.zones)[number] {
    const region = this.regions.find(({ entities }) => entities.owned(id))!;
    return this.zones.find(({ core }) => core.states.includes(region))!;
  }

  spawnCrates(places: readonly Partial<Vec3>[]): Entity<FeatureGame, 'crate'>[] {
    return this.inWorld((world) =>
      places.map((position, i) => world.spawn('crate', { body: { position }, look: { name: `crate ${i}` } })),
    );
  }

  /** Places spread evenly at random over a square around the origin. */
  scatter(count: number, sideM: number): Partial<Vec3>[] {
    return Array.from({ length: count }, () => ({
      x: (this.random.next() - 0.5) * sideM,
      z: (this.random.next() - 0.5) * sideM,
    }));
  }
}

/** Notes the longest time from now on that a player goes without a new own state. */
export function watchGaps(cluster: FeatureCluster, player: FeaturePlayer): { longestMs: number } {
  const watch = { longestMs: 0 };
  let [tick, sinceMs] = [player.client.stats.serverTick, cluster.nowMs];
  const look = () => {
    watch.longestMs = Math.max(watch.longestMs, cluster.nowMs - sinceMs);
    if (player.core.replica!.serverTick !== tick) [tick, sinceMs] = [player.core.replica!.serverTick, cluster.nowMs];
    cluster.scheduler.after(5, look);
  };
  look();
  return watch;
}

/** Input that runs to and fro across x = 0, turning at `reachM`. */
export function shuttle(reachM = 4): NonNullable<PlayerOptions<FeatureGame>['input']> {
  let input = EAST;
  return ({ self }) =>
    (input = Math.abs(self.body.position.x) < reachM ? input : self.body.position.x > 0 ? WEST : EAST);
}

/** What a player was sent between two times, with 28 bytes of headers a datagram. */
export function kbitDown(player: FeaturePlayer, fromMs: number, toMs: number): number {
  const datagrams = player.received.filter(({ atMs }) => atMs > fromMs && atMs <= toMs);
  return (8 * datagrams.reduce((sum, { bytes }) => sum + bytes + 28, 0)) / (toMs - fromMs);
}

/** A world with more going on than 256 kbit/s can tell of, and a player whose view of it has settled. */
export function crowdedCluster(
  player: PlayerOptions<FeatureGame>,
  options: FeatureOptions = {},
): { cluster: FeatureCluster; player: FeaturePlayer } {
  const cluster = new FeatureCluster({ rates: { interest: { far: { hz: 10 } } }, ...options });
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
export function factsOf({ gateways }: FeatureCluster, { account }: FeaturePlayer): Record<string, number> {
  return alive(gateways)
    .map(({ core }) => core.playerFacts(account))
    .find(Boolean) as Record<string, number>;
}

/** Runs, and returns what `look` gave every 10 ms. */
export function samples<T>(cluster: FeatureCluster, durationMs: number, look: () => T): T[] {
  return Array.from({ length: durationMs / 10 }, () => (cluster.run(10), look()));
}
