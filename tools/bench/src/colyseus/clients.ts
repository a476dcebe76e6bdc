// The bots' scenario and the bots' meters, against the Colyseus baseline.
import { once } from 'node:events';
import { Protocol } from '@colyseus/core';
import * as bots from '@fraynet/bots';
import type { BotReport, Measurements, ViewSampler } from '@fraynet/bots';
import type { Vec3 } from '@fraynet/schema';
import { Random } from '@fraynet/world';
import { WebSocket } from 'ws';
import { BaselineCrowd } from '../baseline-crowd.ts';
import { LOOPBACK, type BaselinePlan, type BaselineResult } from '../baseline-link.ts';
import { DecodedView } from './decoded-view.ts';
import type { FrameListener } from './frame-reader.ts';
import { LightClient } from './light-client.ts';
import { SharedState, truthAt, ViewedState, type Input } from './wire.ts';
import { layout, workloadOf, type Workload } from './workload.ts';

/** How many clients decode their patches. The others count bytes. */
const DECODERS = 5;
const JOINS_AT_ONCE = 50;
/** A client sends an input for each patch, so that a server that falls behind does not pay for several in each tick. */
const MAX_OWED_INPUTS = 3;

export async function play(plan: BaselinePlan, [port, truthPort]: readonly number[]): Promise<BaselineResult> {
  const { players } = plan;
  const { scenario, hasViews } = workloadOf(plan.scenario);
  const crowd = new BaselineCrowd(plan);
  const measurements = new bots.Measurements(layout, players);
  const positions = await followTruth(truthPort, measurements);
  const random = new Random(1);
  const pilots = positions.map((position) => pilotOf(scenario, position, random));
  const clients = new Array<LightClient | undefined>(players).fill(undefined);
  const owedInputs = new Uint8Array(players);
  const samplers: ViewSampler[] = [];

  async function join(player: number): Promise<void> {
    const isDecoder = player % Math.ceil(players / DECODERS) === 0;
    const state = (): InstanceType<typeof SharedState> => (hasViews ? new ViewedState() : new SharedState());
    const view = isDecoder ? new DecodedView(state(), players, measurements.tickTimes) : undefined;
    const onMessage: FrameListener['onMessage'] = (code, wireBytes, payload) => {
      const isState = code === Protocol.ROOM_STATE_PATCH || code === Protocol.ROOM_STATE;
      crowd.noteMessage(player, wireBytes, isState);
      if (!isState) return;
      owedInputs[player] = Math.min(owedInputs[player] + 1, MAX_OWED_INPUTS);
      if (payload) view?.decode(payload, performance.now());
    };
    clients[player] = await LightClient.join(port, player, { onMessage }, isDecoder);
    const phase = samplers.length / DECODERS;
    if (view) samplers.push(new bots.ViewSampler({ index: player, phase, held: () => view }, layout, measurements));
  }

  crowd.pace(
    (player) => {
      const client = clients[player];
      if (client === undefined || measurements.truth.entities[player] === 0) return false;
      const input = pilots[player]();
      if (owedInputs[player] === 0) return false;
      owedInputs[player]--;
      client.sendInput(input);
      return true;
    },
    (nowMs) => {
      for (const sampler of samplers) sampler.update(nowMs);
    },
  );
  let next = 0;
  await Promise.all(
    Array.from({ length: JOINS_AT_ONCE }, async () => {
      while (next < players) await join(next++);
    }),
  );
  const { figures, warnings } = await crowd.measure(() => measurements.time.start(performance.now()));
  return { figures: { ...figures, ...viewFigures(bots, measurements) }, warnings };
}

/** Resolves to each player's true position, which changes in place. */
async function followTruth(port: number, { truth, tickTimes }: Measurements): Promise<Vec3[]> {
  const positions = Array.from({ length: truth.count }, () => ({ x: NaN, y: NaN, z: NaN }));
  const values = new Float32Array(truthAt(truth.count));
  const lanes = new Int32Array(layout.player.axes.length + 1);
  const socket = new WebSocket(`ws://${LOOPBACK}:${port}`);
  socket.on('message', (message: Buffer) => {
    new Uint8Array(values.buffer).set(message);
    const tick = values[0];
    tickTimes.noteArrival(tick, performance.now());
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
function pilotOf(scenario: Workload['scenario'], position: Vec3, random: Random): () => Readonly<Input> {
  const bot = { self: { body: { position } }, random: (): number => random.next(), command: (): void => undefined };
  const next = scenario.start(bot as unknown as Parameters<typeof scenario.start>[0]);
  return () => next(performance.now());
}

function viewFigures(
  { percentile, percentiles }: typeof bots,
  { views }: Measurements,
): Pick<BotReport, 'visible' | 'updateAgeMs' | 'positionErrorM'> {
  const { visible, updateAgeMs, positionErrorM } = views.samples();
  const byRank = ({ closest16, closest100, all }: typeof updateAgeMs): BotReport['updateAgeMs'] => ({
    closest16: percentiles(closest16),
    closest100: percentiles(closest100),
    all: percentiles(all),
  });
  return {
    visible: { p50: percentile(visible, 50) },
    updateAgeMs: byRank(updateAgeMs),
    positionErrorM: byRank(positionErrorM),
  };
}
