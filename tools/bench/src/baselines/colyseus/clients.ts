// The bots' scenario and the bots' meters, against the Colyseus baseline.
import { once } from 'node:events';
import { Protocol } from '@colyseus/core';
import { Decoder } from '@colyseus/schema';
import { map } from '@fraynet/battle/map';
import { Measurements, viewFiguresOf, type Holdings } from '@fraynet/bots';
import { DELAY_INTERVALS } from '@fraynet/replication';
import { Random, type Vec3 } from '@fraynet/schema';
import { WebSocket } from 'ws';
import { BaselineCrowd, LOOPBACK, type BaselinePlan, type BaselineResult } from '../baseline.ts';
import { LightClient, type OnMessage } from './light-client.ts';
import {
  layout,
  settingOf,
  SharedState,
  toMetres,
  truthAt,
  ViewedState,
  type Input,
  type Setting,
  type State,
} from './protocol.ts';

/** How many clients decode their patches. The others count bytes. */
const DECODERS = 5;
const JOINS_AT_ONCE = 50;
/** A client sends an input for each patch, so that a server that falls behind does not pay for several in each tick. */
const MAX_OWED_INPUTS = 3;
/** A decoder keeps more states than the delay at which it draws a player. */
const KEPT_STATES = 6;

type Truth = Measurements['truth'];

export async function play(plan: BaselinePlan, [port, truthPort]: readonly number[]): Promise<BaselineResult> {
  const { players } = plan;
  const { scenario, hasViews } = settingOf(plan.scenario);
  const crowd = new BaselineCrowd(plan);
  const measurements = new Measurements(layout, players);
  const { truth, views, time } = measurements;
  const positions = await followTruth(truthPort, truth);
  const random = new Random(1);
  const pilots = positions.map((position) => pilotOf(scenario, position, random));
  const clients = new Array<LightClient | undefined>(players).fill(undefined);
  const owedInputs = new Uint8Array(players);
  let decoders = 0;

  async function join(player: number): Promise<void> {
    const isDecoder = player % Math.ceil(players / DECODERS) === 0;
    const state = (): InstanceType<typeof SharedState> => (hasViews ? new ViewedState() : new SharedState());
    const view = isDecoder ? new DecodedView(state(), truth) : undefined;
    const onMessage: OnMessage = (code, wireBytes, payload) => {
      const isState = code === Protocol.ROOM_STATE_PATCH || code === Protocol.ROOM_STATE;
      crowd.noteMessage(player, wireBytes, isState);
      if (!isState) return;
      owedInputs[player] = Math.min(owedInputs[player] + 1, MAX_OWED_INPUTS);
      if (payload) view?.decode(payload, performance.now());
    };
    clients[player] = await LightClient.join(port, player, onMessage, isDecoder);
    if (view) views.watch(player, decoders++ / DECODERS, () => view);
  }

  crowd.pace(
    (player) => {
      const client = clients[player];
      if (client === undefined || truth.entities[player] === 0) return false;
      const input = pilots[player]();
      if (owedInputs[player] === 0) return false;
      owedInputs[player]--;
      client.sendInput(input);
      return true;
    },
    (nowMs) => views.update(nowMs),
  );
  let next = 0;
  await Promise.all(
    Array.from({ length: JOINS_AT_ONCE }, async () => {
      while (next < players) await join(next++);
    }),
  );
  const { figures, warnings } = await crowd.measure(() => time.start(performance.now()));
  return { figures: { ...figures, ...viewFiguresOf(views.samples()) }, warnings };
}

/** Resolves to each player's true position, which changes in place. */
async function followTruth(port: number, truth: Truth): Promise<Vec3[]> {
  const positions = Array.from({ length: truth.count }, () => ({ x: NaN, y: NaN, z: NaN }));
  const values = new Float32Array(truthAt(truth.count));
  const lanes = new Int32Array(layout.player.axes.length + 1);
  const socket = new WebSocket(`ws://${LOOPBACK}:${port}`);
  socket.on('message', (message: Buffer) => {
    new Uint8Array(values.buffer).set(message);
    const tick = values[0];
    truth.noteArrival(tick, performance.now());
    positions.forEach((position, player) => {
      const at = truthAt(player);
      if (Number.isNaN(values[at])) return;
      position.x = values[at];
      position.y = values[at + 1];
      position.z = values[at + 2];
      for (let axis = 0; axis < 3; axis++) lanes[axis] = layout.player.axes[axis].toLane(values[at + axis], 'clamp');
      truth.put(player, player + 1, tick, lanes);
      truth.yaw[player] = values[at + 3];
    });
  });
  await once(socket, 'open');
  return positions;
}

/** The scenario reads no more of a bot than this. Its commands are not sent. */
function pilotOf(scenario: Setting['scenario'], position: Vec3, random: Random): () => Readonly<Input> {
  const bot = { self: { body: { position } }, random: (): number => random.next(), command: (): void => undefined };
  const next = scenario.start(bot as unknown as Parameters<typeof scenario.start>[0]);
  return () => next(performance.now());
}

/** By player, and NaN for one that the client does not hold. */
interface Places {
  tick: number;
  readonly x: Float32Array;
  readonly z: Float32Array;
}

/** A Colyseus client that decodes its patches, and draws as far in the past as Fraynet's does in the near tier. */
export class DecodedView implements Holdings {
  readonly #decoder: Decoder<State>;
  readonly #truth: Truth;
  /** The newest is first. */
  readonly #history: Places[];

  constructor(state: State, truth: Truth) {
    const none = (): Float32Array => new Float32Array(truth.count).fill(NaN);
    this.#decoder = new Decoder(state);
    this.#truth = truth;
    this.#history = Array.from({ length: KEPT_STATES }, () => ({ tick: -1, x: none(), z: none() }));
  }

  get size(): number {
    return this.#decoder.state.units.size;
  }

  /** Takes a whole state or a patch, with its code in front. */
  decode(message: Buffer, nowMs: number): void {
    this.#decoder.decode(message, { offset: 1 });
    const { tick, units } = this.#decoder.state;
    const [places] = this.#history.splice(-1);
    this.#history.unshift(places);
    places.tick = tick;
    places.x.fill(NaN);
    units.forEach((unit, key) => {
      const player = Number(key);
      if (Number.isNaN(player)) return;
      places.x[player] = toMetres(unit.x);
      places.z[player] = toMetres(unit.z);
    });
    this.#truth.noteArrival(tick, nowMs);
  }

  updatedTick(player: number): number {
    const [newest] = this.#history;
    return Number.isNaN(newest.x[player]) ? -1 : newest.tick;
  }

  draw(player: number, _entity: number, position: Vec3): number {
    const wantedTick = (performance.now() - this.#truth.msOf(0)) / layout.tickMs - DELAY_INTERVALS;
    let [from] = this.#history;
    let to = from;
    for (const places of this.#history) {
      if (from.tick <= wantedTick || Number.isNaN(places.x[player])) break;
      [from, to] = [places, from];
    }
    // One that has just come into view waits where it appeared, and one whose patch is late, where it last was.
    const tick = Math.max(wantedTick, from.tick);
    const share = to.tick > from.tick ? (tick - from.tick) / (to.tick - from.tick) : 0;
    position.x = from.x[player] + (to.x[player] - from.x[player]) * share;
    position.z = from.z[player] + (to.z[player] - from.z[player]) * share;
    position.y = map.groundAt(position.x, position.z);
    return tick;
  }
}
