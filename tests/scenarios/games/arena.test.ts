import server, { bots } from '@fraynet/arena';
import { startCluster, VirtualCluster } from '@fraynet/testing';
import { handlersOf } from '@fraynet/world';
import { defineServer } from 'fraynet/server';
import { describe, expect, it } from 'vitest';

const PARKED = { throttle: 0, steer: 0, jump: false, boost: false };
const RTT_340 = { delayMs: 170 };
const RTT_100 = { delayMs: 50 };
/** The whole ball is over the line. */
const GOAL_Z = 30.9;

const ofKind = (client, kind) => [...client.entities.values()].filter((entity) => entity.kind === kind);
const distanceM = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** The arena, with one more system, which notes the server's touches and runs a test's `meddle`. */
class Arena extends VirtualCluster {
  constructor(options = {}) {
    const handlers = handlersOf(server);
    const watched = { touchTicks: [], meddle: undefined };
    const cooling = new Map();
    const watch = (world) => {
      for (const { id, car } of world.all('player')) {
        if (car.touchTicks > 0 && !(cooling.get(id) > 1)) watched.touchTicks.push(world.tick);
        cooling.set(id, car.touchTicks);
      }
      const [[ball], [{ score }]] = [world.all('ball'), world.all('scoreboard')];
      Object.assign(watched, { ball, score });
      watched.meddle?.(world);
    };
    super({ ...options, server: defineServer(server.game, { ...handlers, systems: [...handlers.systems, watch] }) });
    this.watched = watched;
  }

  once(act) {
    this.watched.meddle = (world) => ((this.watched.meddle = undefined), act(world));
    this.runUntil(() => !this.watched.meddle);
  }

  /** Joins a car that stays parked until it is given a `drive`, and notes each event that it hears. */
  addCar(link) {
    const car = { drive: () => PARKED, touches: [], cancelled: [], goals: [] };
    const { client } = this.join({ link, frameMs: 8, input: () => car.drive() });
    client.onEvent('touched', ({ by }, tick) => car.touches.push({ by, tick, serverTick: this.region.time.tick }));
    client.onCancel('touched', (data) => car.cancelled.push(data));
    client.onEvent('goal', ({ team }) => car.goals.push(team));
    this.runUntil(() => ofKind(client, 'ball').length + ofKind(client, 'scoreboard').length === 2);
    const [[ball], [{ score }]] = [ofKind(client, 'ball'), ofKind(client, 'scoreboard')];
    const bot = { self: client.self, positionsOf: () => [ball.body.position], random: () => this.random.next() };
    return Object.assign(car, { client, ball, score, chase: bots.arena.start(bot) });
  }
}

describe('the arena', () => {
  it('has no corrections alone with the ball at 340 ms RTT, and each touch fires once, ahead of the server', () => {
    const arena = new Arena();
    const car = arena.addCar(RTT_340);
    arena.run(2000);
    const { corrections } = car.client.stats;
    car.drive = car.chase;
    arena.run(23_000);
    car.drive = () => PARKED;
    arena.run(1500);

    expect(car.client.stats.rttMs).toBeGreaterThan(335);
    expect(car.client.stats.corrections).toBe(corrections);
    expect(car.goals.length).toBeGreaterThan(0);
    expect(car.touches.length).toBeGreaterThanOrEqual(10);
    expect(car.touches.map(({ tick }) => tick)).toEqual(arena.watched.touchTicks);
    expect(car.touches.filter(({ tick, serverTick }) => serverTick >= tick)).toEqual([]);
    expect(car.cancelled).toEqual([]);
  });

  it('has corrections with two cars, after which both players see what the server has', () => {
    const arena = new Arena();
    const cars = [arena.addCar(RTT_100), arena.addCar({ delayMs: 30, jitterMs: 10, loss: 0.02 })];
    arena.run(1000);
    const before = cars.map(({ client }) => client.stats.corrections);
    for (const car of cars) car.drive = car.chase;
    arena.run(5000);
    for (const car of cars) car.drive = () => PARKED;
    const truth = ({ id }) => arena.region.entities.owned(id).body;
    const moving = [cars[0].ball, ...cars.map(({ client }) => client.self)];
    const isStill = ({ velocity, spin }) => [velocity, spin].every(({ x, y, z }) => Math.hypot(x, y, z) < 0.003);
    arena.runUntil(() => moving.map(truth).every(isStill), 40_000);
    arena.run(1000);

    expect(cars.map(({ client }) => client.self.seat.team)).toEqual(['blue', 'orange']);
    cars.forEach(({ client, touches, cancelled }, i) => {
      expect(client.stats.corrections).toBeGreaterThan(before[i]);
      expect(touches.length - cancelled.length).toBe(arena.watched.touchTicks.length);
      for (const seen of [client.self, ...ofKind(client, 'player'), ...ofKind(client, 'ball')])
        expect(distanceM(seen.body.position, truth(seen).position)).toBeLessThan(0.0005);
    });
    expect(arena.watched.touchTicks.length).toBeGreaterThan(0);
  });

  it('shows a goal only when the server has confirmed it, and then kicks off', () => {
    const arena = new Arena();
    const car = arena.addCar(RTT_340);
    const shoot = () =>
      arena.once(() => {
        arena.watched.ball.body.position = { x: 0, y: 0.9, z: 20 };
        arena.watched.ball.body.velocity = { x: 0, y: 0, z: 14 };
      });
    const isDrawnIn = () => car.ball.body.position.z > GOAL_Z;

    // A save that the client cannot foresee.
    shoot();
    arena.runUntil(isDrawnIn);
    arena.once(() => Object.assign(arena.watched.ball.body, { velocity: { x: 0, y: 0, z: -9 } }));
    arena.run(1000);
    expect([isDrawnIn(), car.goals, car.score.blue]).toEqual([false, [], 0]);

    shoot();
    arena.runUntil(isDrawnIn);
    expect(arena.runUntil(() => arena.watched.score.blue > 0)).toBeGreaterThan(100);
    expect(arena.runUntil(() => car.goals.length + car.score.blue > 0)).toBeGreaterThanOrEqual(RTT_340.delayMs);
    car.drive = () => ({ ...PARKED, throttle: -0.25 });
    arena.run(1000);
    car.drive = () => PARKED;
    expect(car.client.self.body.position.z).toBeLessThan(-15);
    arena.run(2500);
    expect(car).toMatchObject({ goals: ['blue'], score: { blue: 1, orange: 0 } });
    expect(distanceM(car.ball.body.position, { x: 0, y: 0.9, z: 0 })).toBe(0);
    expect(distanceM(car.client.self.body.position, { x: 0, y: 0.4, z: -14 })).toBe(0);
  });

  it('has cars that jump, boost, and get off their backs', () => {
    const arena = new Arena();
    const car = arena.addCar();
    const { body, car: tank } = car.client.self;
    arena.once((world) => ([...world.all('player')][0].body.rotation = { x: 0, y: 0, z: 1, w: 0 }));
    arena.run(2500);
    expect(Math.hypot(body.rotation.x, body.rotation.z)).toBeLessThan(0.01);

    car.drive = () => ({ ...PARKED, jump: true });
    arena.runUntil(() => body.position.y > 2, 600);
    car.drive = () => PARKED;
    arena.run(1500);
    car.drive = () => ({ ...PARKED, throttle: 1, boost: true });
    arena.runUntil(() => Math.hypot(body.velocity.x, body.velocity.z) > 17, 700);
    expect(tank.fuel).toBeLessThan(600);
  });

  it('seats four cars a side, turns away a ninth, and gives the next the seat of one who left', () => {
    const arena = new Arena();
    const players = Array.from({ length: 8 }, () => arena.join({ isLight: true }));
    const seatOf = ({ client }) => `${client.self.seat.team} ${client.self.seat.number}`;
    expect(players.map(seatOf)).toEqual([0, 1, 2, 3].flatMap((number) => [`blue ${number}`, `orange ${number}`]));
    const ninth = arena.connect({ isLight: true });
    arena.runUntil(() => ninth.core.disconnect !== undefined);
    expect(ninth.core.disconnect).toEqual({ reason: 'kicked', detail: 'the arena is full: it holds 8 cars' });
    players[3].client.close();
    arena.run(100);
    expect(seatOf(arena.join({ isLight: true }))).toBe('orange 1');
    expect(arena.logLines.filter(({ level }) => level === 'error')).toEqual([]);
  });
});

it('passes the check of determinism, with its rigid bodies', async () => {
  const cluster = startCluster(server);
  for (let i = 0; i < 2; i++) await cluster.join({ input: { throttle: 1, steer: 0.3 } });
  await cluster.run(1500);
  cluster.checkDeterminism();
});
