// The battle example's movement on Colyseus, tuned as a studio would tune it.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { matchMaker, Room, Server, type Client } from '@colyseus/core';
import { Encoder, StateView } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { runLoop } from '@fraynet/cluster/adapters';
import { Counters, SHORT_SECONDS } from '@fraynet/telemetry';
import { announceCounters } from '@fraynet/telemetry/adapters';
import { WebSocketServer } from 'ws';
import { LOOPBACK, type BaselinePlan } from '../baseline.ts';
import {
  INPUT_TYPE,
  layout,
  readInput,
  ROOM,
  settingOf,
  SharedState,
  truthAt,
  ViewedState,
  type Input,
  type State,
} from './protocol.ts';
import { GridViews, Simulation, type Watcher } from './simulation.ts';

/** The patches of all views lie in one buffer, and growing it means encoding them again. */
const BUFFER_BYTES_PER_PLAYER = 8192;
const MAX_CATCH_UP_TICKS = 15;

type BenchClient = Client<{ userData: Input }>;

export async function serve(plan: BaselinePlan): Promise<number[]> {
  Encoder.BUFFER_SIZE = (plan.players + 8) * BUFFER_BYTES_PER_PLAYER;
  const truthServer = new WebSocketServer({ host: LOOPBACK, port: 0 });
  await once(truthServer, 'listening');
  const transport = new WebSocketTransport({ pingInterval: 0 });
  const server = new Server({ transport, greet: false, gracefullyShutdown: false });
  server.define(ROOM, roomFor(plan, truthServer));
  await server.listen(0, LOOPBACK);
  await matchMaker.createRoom(ROOM, {});
  return [transport.server, truthServer].map((listener) => (listener?.address() as AddressInfo).port);
}

function roomFor({ scenario, players }: BaselinePlan, truthServer: WebSocketServer): new () => Room {
  const { area, hasViews } = settingOf(scenario);
  const state: State = hasViews ? new ViewedState() : new SharedState();
  const simulation = new Simulation(state, area);
  const views = hasViews ? new GridViews(layout.interest) : undefined;
  const watchers: Watcher[] = [];
  const truth = new Float32Array(truthAt(players)).fill(NaN);

  return class BenchRoom extends Room {
    override onCreate(): void {
      this.autoDispose = false;
      this.state = state;
      // Each tick sends its own patch, so none waits for a second timer.
      this.patchRate = null;
      this.onMessageBytes(INPUT_TYPE, ({ userData }: BenchClient, bytes: Uint8Array) => {
        if (userData) readInput(bytes, userData);
      });
      runTicks(simulation, (tick, turn) => {
        simulation.publish(tick, truth);
        views?.refresh(simulation.actors, watchers, turn);
        for (const listener of truthServer.clients) listener.send(truth.slice());
        this.broadcastPatch();
      });
    }

    override onJoin(client: BenchClient, { number }: { number: number }): void {
      const actor = simulation.join(number);
      client.userData = actor.input;
      if (hasViews) watchers.push({ actor, view: (client.view = new StateView()), seen: new Map() });
    }
  };
}

/** Keeps to one timeline, as Fraynet does: a server that is late steps until it has caught up, and then sends once. */
function runTicks(simulation: Simulation, send: (tick: number, turn: number) => void): void {
  const counters = new Counters();
  const tickSeconds = counters.histogram('tick_seconds', SHORT_SECONDS);
  announceCounters('server', counters);
  const startMs = performance.now();
  let tick = 0;
  let turn = 0;
  runLoop((nowMs) => {
    const due = Math.max(tick + 1, Math.floor((nowMs - startMs) / layout.tickMs));
    for (tick = Math.max(tick, due - MAX_CATCH_UP_TICKS); tick < due; tick++) simulation.step();
    send(tick, turn++);
    tickSeconds.observe((performance.now() - nowMs) / 1000);
    return startMs + (tick + 1) * layout.tickMs;
  });
}
