// The view from inside a dense battle, at a fraction of the cost of one. Only the viewers have clients. The others are
// doubles: entities with a player's components, which the zone steers with the bots' own script.
import battle, { bots } from '@fraynet/battle';
import { BATTLEFIELD } from '@fraynet/battle/area';
import { EQUIPMENT_SLOTS, MAX_HEALTH, randomItem, RELOAD_SECONDS, roll, rules } from '@fraynet/battle/game';
import { standingPlace } from '@fraynet/battle/map';
import { defineGame, layoutOf, type Input } from '@fraynet/schema';
import { VirtualCluster, type VirtualPlayer } from '@fraynet/testing';
import { defineServer, handlersOf, type Entity, type ServerOptions, type World } from '@fraynet/world';

const CLOSEST = 100;
/** Of UDP over IPv4. */
const HEADER_BYTES = 28;
/** It keeps step with no tier's interval. */
const SAMPLE_MS = 70;

const game = defineGame({ ...rules, entities: { ...rules.entities, double: rules.entities.player } });
const { interest, tickMs } = layoutOf(game);
type Crowd = typeof game;
type Double = Entity<Crowd, 'double'>;

export interface CrowdOptions {
  readonly count: number;
  readonly viewers: number;
  readonly budgetKbit: number;
  readonly warmUpSeconds: number;
  readonly seconds: number;
}

/** `held` is a median, `kbitDown` the most for any viewer, and the others are 99th percentiles of those in view. */
export type CrowdFigures = Record<'held' | 'kbitDown' | 'ageMs' | 'closestAgeMs' | 'closestErrorM', number>;

function scriptOf(self: unknown, random: () => number, equip: (slot: number) => void): () => Input<Crowd> {
  const bot = { self, random, command: (_name: string, { slot }: { slot: number }) => equip(slot) };
  return bots.battle.start(bot as never) as () => Input<Crowd>;
}

class Doubles {
  readonly entities: Double[] = [];
  /** By tick: the x, y and z of each. */
  readonly places = new Map<number, Float32Array>();
  readonly #scripts: (() => Input<Crowd>)[] = [];

  add(world: World<Crowd>): void {
    const random = (): number => world.random();
    const double = world.spawn('double', {
      body: { position: standingPlace(BATTLEFIELD, random) },
      attributes: { health: MAX_HEALTH, armour: roll(random, MAX_HEALTH) },
      equipment: { slots: Array.from({ length: EQUIPMENT_SLOTS }, () => randomItem(random)) },
    });
    const equip = (slot: number): void => {
      double.equipment.slots = double.equipment.slots.with(slot, randomItem(random));
    };
    this.entities.push(double);
    this.#scripts.push(scriptOf(double, random, equip));
  }

  /** In so dense a crowd, every shot hits someone. */
  play(world: World<Crowd>): void {
    const { entities } = this;
    const places = new Float32Array(3 * entities.length);
    entities.forEach((double, i) => {
      const input = this.#scripts[i]();
      rules.step(double, input, world.dt);
      const { x, y, z } = double.body.position;
      places.set([x, y, z], 3 * i);
      if (!input.fire || double.action.current !== 'none') return;
      double.action.current = 'shooting';
      world.after(RELOAD_SECONDS, 'reloaded', double);
      const target = entities[Math.floor(world.random() * entities.length)];
      world.affect('hit', target, { by: double.id, strength: roll(() => world.random(), 100) });
    });
    this.places.set(world.tick, places);
  }

  /** How far a place is from where the double was at a moment between two ticks. */
  errorM(index: number, tick: number, place: readonly number[]): number {
    const [from, to] = [Math.floor(tick), Math.ceil(tick)].map((whole) => this.places.get(whole));
    if (!from || !to) return Infinity;
    const at = 3 * index;
    return Math.hypot(...place.map((metres, i) => from[at + i] + (to[at + i] - from[at + i]) * (tick % 1) - metres));
  }
}

/** The indexes of the doubles that the player should see, the closest first. */
function inViewOf({ client }: VirtualPlayer<Crowd>, places: Float32Array): number[] {
  const { position, yaw } = client.self.body;
  const distances = new Float64Array(places.length / 3);
  const inView: number[] = [];
  for (let i = 0; i < distances.length; i++) {
    const [x, z] = [places[3 * i] - position.x, places[3 * i + 2] - position.z];
    distances[i] = Math.sqrt(x * x + z * z);
    if (distances[i] <= interest.allAroundM || x * Math.sin(yaw) + z * Math.cos(yaw) >= 0) inView.push(i);
  }
  return inView.sort((a, b) => distances[a] - distances[b]);
}

function percentile(values: readonly number[], share: number): number {
  return Float64Array.from(values).sort()[Math.floor(share * values.length)];
}

export function measureDenseCrowd({ count, viewers, budgetKbit, warmUpSeconds, seconds }: CrowdOptions): CrowdFigures {
  const doubles = new Doubles();
  let haveJoined = false;
  const hooks = handlersOf(battle) as unknown as ServerOptions<Crowd>;
  const play = (world: World<Crowd>): void => {
    // Once they have joined, the battlefield's region is the one that has the players.
    if (!haveJoined || world.players.size === 0) return;
    while (doubles.entities.length < count) doubles.add(world);
    doubles.play(world);
  };
  const server = defineServer(game, { ...hooks, systems: [...(hooks.systems ?? []), play] });
  const cluster = new VirtualCluster({ server, budgetKbit, checksInvariants: false });
  const players = Array.from({ length: viewers }, () => {
    const player = cluster.join({ frameMs: tickMs });
    player.input = scriptOf(
      player.client.self,
      () => cluster.random.next(),
      () => undefined,
    );
    return player;
  });
  cluster.run(1000);
  haveJoined = true;
  cluster.run(1000 * warmUpSeconds);

  const startMs = cluster.nowMs;
  const samples = { held: [] as number[], ages: [] as number[], closestAges: [] as number[], errors: [] as number[] };
  const drawn = { x: 0, y: 0, z: 0 };
  /** By viewer: the tick since which it has lacked each double that it should see. */
  const lacks = players.map(() => new Map<number, number>());
  while (cluster.nowMs < startMs + 1000 * seconds) {
    cluster.run(SAMPLE_MS);
    const tick = Math.max(...doubles.places.keys());
    players.forEach((player, viewer) => {
      const remotes = player.core.replica!.view.remotes;
      const lacked = lacks[viewer];
      lacks[viewer] = new Map();
      samples.held.push(remotes.size);
      inViewOf(player, doubles.places.get(tick)!).forEach((index, rank) => {
        const remote = remotes.get(doubles.entities[index].id);
        const sinceTick = remote?.updatedTick ?? lacked.get(index) ?? tick;
        // On average a sample is taken half a tick after the newest.
        const ageMs = (tick + 0.5 - sinceTick) * tickMs;
        if (!remote) lacks[viewer].set(index, sinceTick);
        samples.ages.push(ageMs);
        if (rank >= CLOSEST) return;
        samples.closestAges.push(ageMs);
        remote?.drawPosition(drawn);
        if (remote) samples.errors.push(doubles.errorM(index, remote.drawnTick(), [drawn.x, drawn.y, drawn.z]));
      });
    });
  }
  const bytesOf = ({ received }: VirtualPlayer<Crowd>): number =>
    received.reduce((sum, { atMs, bytes }) => sum + (atMs > startMs ? bytes + HEADER_BYTES : 0), 0);
  return {
    held: percentile(samples.held, 0.5),
    kbitDown: (8 * Math.max(...players.map(bytesOf))) / (cluster.nowMs - startMs),
    ageMs: percentile(samples.ages, 0.99),
    closestAgeMs: percentile(samples.closestAges, 0.99),
    closestErrorM: percentile(samples.errors, 0.99),
  };
}
