import type { EntityCursor } from '../entities/entities.ts';
import { canAct, type GameContext, type Turn } from '../game/game-calls.ts';
import { InputRow } from './jitter-buffer.ts';
import { Sign, type SessionRows } from './session-rows.ts';

/**
 * Runs the game's `step` for a region's players. A step depends on its arguments alone, so every call gets the same two
 * objects, pointed at another player's lanes. Each player's own views would cost a dozen cache misses.
 */
export class PlayerSteps {
  readonly #context: GameContext;
  readonly #rows: SessionRows;
  readonly #pressLanes: readonly number[];
  readonly #scene: { tick: number };
  readonly #player: EntityCursor;
  readonly #inputRow: InputRow;
  readonly #callStep: () => unknown;
  #missed = 0;

  constructor(context: GameContext, scene: { tick: number }) {
    const { layout, entities, sessions } = context.state;
    this.#context = context;
    this.#rows = sessions.rows;
    this.#pressLanes = sessions.inputCodec.pressLanes;
    this.#scene = scene;
    this.#player = entities.cursor(layout.player);
    this.#inputRow = new InputRow(sessions.rows.inputs, 0);
    const input = layout.makeInputView(this.#inputRow);
    const dt = 1 / layout.tickHz;
    this.#callStep = () => layout.step(this.#player.views, input, dt, scene);
  }

  /** Steps them all through the tick that is running. */
  *run(lastTick: number): Turn {
    const { state, counters } = this.#context;
    const { order, lagTicks } = this.#rows;
    const { tick } = state;
    let next = 0;
    const stepTheRest = (): void => {
      while (next < order.length) {
        const row = order[next++];
        if (lagTicks[row] > 0) this.#catchUp(row, lastTick, tick);
        else this.#step(row, tick);
      }
    };
    this.#missed = 0;
    while (next < order.length) yield stepTheRest;
    counters.add('missed_inputs', this.#missed);
    counters.add('player_ticks', order.length);
  }

  /** Steps through the ticks that passed during the player's handoff, then this one. Systems see all their presses. */
  #catchUp(row: number, lastTick: number, nowTick: number): void {
    const { inputs, lagTicks } = this.#rows;
    const pressLanes = this.#pressLanes.map((lane) => inputs.baseOf(row) + lane);
    const pressed = new Set<number>();
    const firstTick = lastTick + 1 - lagTicks[row];
    lagTicks[row] = 0;
    for (let tick = firstTick; tick <= lastTick; tick++) {
      this.#step(row, tick);
      for (const lane of pressLanes) if (inputs.lanes[lane] !== 0) pressed.add(lane);
    }
    this.#step(row, nowTick);
    for (const lane of pressed) inputs.lanes[lane] = 1;
  }

  #step(row: number, tick: number): void {
    const { state, handlers, calls } = this.#context;
    const { inputComponent } = state.layout;
    const { inputs, slots, signs, entities } = this.#rows;
    if (!inputs.take(row, tick)) this.#missed++;
    if (inputs.hasChanged) signs[row] |= Sign.active;
    if (handlers.canAct) this.#screenPresses(row);
    this.#player.moveTo(slots[row]);
    this.#inputRow.base = inputs.baseOf(row);
    this.#scene.tick = tick;
    if (inputComponent) state.entities.setComponent(slots[row], inputComponent, inputs.lanes, inputs.baseOf(row));
    calls.attempt('step', entities[row], this.#callStep);
  }

  /** A player who cannot act, such as a dead one, presses nothing. */
  #screenPresses(row: number): void {
    const { state, counters } = this.#context;
    const { inputs } = this.#rows;
    const base = inputs.baseOf(row);
    for (const lane of this.#pressLanes) {
      const press = inputs.lanes[base + lane];
      if (press === 0) continue;
      inputs.lanes[base + lane] = 0;
      if (canAct(this.#context, state.sessions.at(row))) inputs.lanes[base + lane] = press;
      else counters.add('presses_refused');
    }
  }
}
