import { canAct } from './can-act.ts';
import { Sign } from './conduct.ts';
import type { EntityCursor } from './entities.ts';
import type { HandlerFaults } from './handler-faults.ts';
import type { RegionParts } from './region-parts.ts';
import type { RegionScene } from './region-scene.ts';
import type { RegionState } from './region-state.ts';
import { InputRow, type Seats } from './seats.ts';

/**
 * Runs the game's step for a region's players. A step depends on its arguments alone, so every call gets the same two
 * objects, pointed at another player's lanes. Each player's own views would cost a dozen cache misses.
 */
export class PlayerSteps {
  readonly #parts: RegionParts;
  readonly #state: RegionState;
  readonly #seats: Seats;
  readonly #faults: HandlerFaults;
  readonly #scene: RegionScene;
  readonly #player: EntityCursor;
  readonly #inputRow: InputRow;
  readonly #input: object;
  readonly #dt: number;

  constructor(parts: RegionParts, scene: RegionScene) {
    const { state, faults } = parts;
    const { layout, entities, sessions } = state;
    this.#parts = parts;
    this.#state = state;
    this.#seats = sessions.seats;
    this.#faults = faults;
    this.#scene = scene;
    this.#player = entities.cursor(layout.player);
    this.#inputRow = new InputRow(sessions.seats.inputs, 0);
    this.#input = layout.makeInputView(this.#inputRow);
    this.#dt = 1 / layout.tickHz;
  }

  /** Steps them all through the tick that is running. Returns how many inputs were missing. */
  run(lastTick: number): number {
    const { order, lagTicks } = this.#seats;
    const { tick } = this.#state.time;
    let missed = 0;
    for (const seat of order) missed += lagTicks[seat] > 0 ? this.#catchUp(seat, lastTick) : this.#step(seat, tick);
    return missed;
  }

  /** Steps through the ticks that passed while the player was on its way, then this one. Systems see all their presses. */
  #catchUp(seat: number, lastTick: number): number {
    const { sessions, time } = this.#state;
    const { inputs, lagTicks } = this.#seats;
    const pressLanes = sessions.inputCodec.pressLanes.map((lane) => inputs.baseOf(seat) + lane);
    const pressed = new Set<number>();
    let missed = 0;
    for (; lagTicks[seat] > 0; lagTicks[seat]--) {
      missed += this.#step(seat, lastTick + 1 - lagTicks[seat]);
      for (const lane of pressLanes) if (inputs.lanes[lane] !== 0) pressed.add(lane);
    }
    missed += this.#step(seat, time.tick);
    for (const lane of pressed) inputs.lanes[lane] = 1;
    return missed;
  }

  /** Returns 1 if the tick's input was missing. */
  #step(seat: number, tick: number): number {
    const { layout, sessions, entities } = this.#state;
    const { inputs, slots, conduct } = this.#seats;
    const missed = inputs.take(seat, tick) ? 0 : 1;
    if (inputs.hasChanged) conduct.signs[seat] |= Sign.active;
    if (this.#parts.handlers.canAct) this.#screenPresses(seat);
    this.#player.moveTo(slots[seat]);
    this.#inputRow.base = inputs.baseOf(seat);
    this.#scene.tick = tick;
    if (layout.inputComponent)
      entities.setComponent(slots[seat], layout.inputComponent, inputs.lanes, inputs.baseOf(seat));
    try {
      const result = layout.step(this.#player.views, this.#input, this.#dt, this.#scene);
      if (result !== undefined) this.#faults.checkSynchronous('step', sessions.at(seat).context, result);
    } catch (error) {
      this.#faults.report('step', sessions.at(seat).context, error);
    }
    return missed;
  }

  /** A player who cannot act, such as a dead one, presses nothing. */
  #screenPresses(seat: number): void {
    const { sessions } = this.#state;
    const { inputs } = this.#seats;
    const base = inputs.baseOf(seat);
    for (const lane of sessions.inputCodec.pressLanes) {
      if (inputs.lanes[base + lane] === 0 || canAct(this.#parts, sessions.at(seat))) continue;
      inputs.lanes[base + lane] = 0;
      this.#parts.counters.add('presses_refused');
    }
  }
}
