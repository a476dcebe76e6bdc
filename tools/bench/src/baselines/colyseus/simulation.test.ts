import { Encoder, StateView } from '@colyseus/schema';
import { WHOLE_FIELD } from '@fraynet/battle/area';
import { expect, test } from 'vitest';
import { DecodedView } from './clients.ts';
import { layout, readInput, truthAt, ViewedState, writeInput } from './protocol.ts';
import { GridViews, Simulation } from './simulation.ts';

const PLAYERS = 300;

test('in the field, a client decodes those in its sight, where they are, and no others', () => {
  const state = new ViewedState();
  const encoder = new Encoder(state);
  const simulation = new Simulation(state, WHOLE_FIELD);
  const players = Array.from({ length: PLAYERS }, (_, number) => simulation.join(number));
  const watcher = { actor: players[0], view: new StateView(), seen: new Map() };
  const views = new GridViews(layout.interest);
  const client = new DecodedView(new ViewedState(), { count: PLAYERS, noteArrival() {}, msOf: () => -1e9 });
  const truth = new Float32Array(truthAt(PLAYERS));
  const [wire, drawn] = [new Uint8Array(3), { x: 0, y: 0, z: 0 }];
  const own = Object.assign(players[0].body.position, { x: 0, z: 0 });
  const held = new Set();

  // Everyone runs in a circle, and the view is checked just after each refresh.
  for (let tick = 0; tick <= 64; tick++) {
    writeInput({ move: { x: 0, y: 1 }, yaw: -tick / 10, fire: false }, wire, 0);
    for (const { input } of players) readInput(wire, input);
    simulation.step();
    simulation.publish(tick, truth);
    views.refresh(simulation.actors, [watcher], tick);
    const cursor = { offset: 1 };
    encoder.encode(cursor);
    client.decode(Buffer.from(encoder.encodeView(watcher.view, cursor.offset, cursor)), 0);
    encoder.discardChanges();
    if (tick % 8 !== 0) continue;

    for (const { number, body } of players) {
      const [dx, dz] = [body.position.x - own.x, body.position.z - own.z];
      const aheadM = dx * Math.sin(-tick / 10) + dz * Math.cos(-tick / 10);
      const distanceM = Math.hypot(dx, dz);
      if (distanceM > 275 || (distanceM > 50 && aheadM < -2)) expect(client.updatedTick(number)).toBe(-1);
      if (distanceM > 250 || (distanceM > 50 && aheadM < 2)) continue;
      expect(client.updatedTick(number)).toBe(tick);
      client.draw(number, 0, drawn);
      expect(Math.hypot(drawn.x - body.position.x, drawn.z - body.position.z)).toBeLessThan(0.025);
      held.add(number);
    }
  }
  expect(held.size).toBeGreaterThan(5);
});
