import type { EntityCursor } from '../entities/entities.ts';
import { canAct, type GameCalls, type Turn } from '../game/game-calls.ts';
import type { RegionScene } from '../game/game-world.ts';
import type { RegionParts } from '../region-parts.ts';
import type { RegionState } from '../region-state.ts';
import { InputRow, Sign, type SessionRows } from './session-rows.ts';

/**
 * Runs the game's step for a region's players. A step depends on its arguments alone, so every call gets the same two
 * objects, pointed at another player's lanes. Each player's own views would cost a dozen cache misses.
 */
export class PlayerSteps {
  readonly #parts: RegionParts;
  readonly #state: RegionState;
  readonly #seats: SessionRows;
  readonly #calls: GameCalls;
  readonly #scene: RegionScene;
  readonly #player: EntityCursor;
  readonly #inputRow: InputRow;
  readonly #input: object;
  readonly #dt: number;
  #missed = 0;

  constructor(parts: RegionParts, scene: RegionScene) {
    const { state, calls } = parts;
    const { layout, entities, sessions } = state;
    this.#parts = parts;
    this.#state = state;
    this.#seats = sessions.rows;
    this.#calls = calls;
    this.#scene = scene;
    this.#player = entities.cursor(layout.player);
    this.#inputRow = new InputRow(sessions.rows.inputs, 0);
    this.#input = layout.makeInputView(this.#inputRow);
    this.#dt = 1 / layout.tickHz;
  }

  /** Steps them all through the tick that is running. Returns how many inputs were missing. */
  *run(lastTick: number): Turn<number> {
    const { order, lagTicks } = this.#seats;
    const { tick } = this.#state.time;
    let next = 0;
    const stepTheRest = (): void => {
      while (next < order.length) {
        const seat = order[next++];
        if (lagTicks[seat] > 0) this.#catchUp(seat, lastTick);
        else this.#step(seat, tick);
      }
    };
    this.#missed = 0;
    while (next < order.length) yield stepTheRest;
    return this.#missed;
  }

  /** Steps through the ticks that passed while the player was on its way, then this one. Systems see all their presses. */
  #catchUp(seat: number, lastTick: number): void {
    const { sessions, time } = this.#state;
    const { inputs, lagTicks } = this.#seats;
    const pressLanes = sessions.inputCodec.pressLanes.map((lane) => inputs.baseOf(seat) + lane);
    const pressed = new Set<number>();
    const firstTick = lastTick + 1 - lagTicks[seat];
    lagTicks[seat] = 0;
    for (let tick = firstTick; tick <= lastTick; tick++) {
      this.#step(seat, tick);
      for (const lane of pressLanes) if (inputs.lanes[lane] !== 0) pressed.add(lane);
    }
    this.#step(seat, time.tick);
    for (const lane of pressed) inputs.lanes[lane] = 1;
  }

  #step(seat: number, tick: number): void {
    const { layout, entities } = this.#state;
    const { inputs, slots, conduct } = this.#seats;
    if (!inputs.take(seat, tick)) this.#missed++;
    if (inputs.hasChanged) conduct.signs[seat] |= Sign.active;
    if (this.#parts.handlers.canAct) this.#screenPresses(seat);
    this.#player.moveTo(slots[seat]);
    this.#inputRow.base = inputs.baseOf(seat);
    this.#scene.tick = tick;
    if (layout.inputComponent)
      entities.setComponent(slots[seat], layout.inputComponent, inputs.lanes, inputs.baseOf(seat));
    this.#calls.attempt('step', this.#seats.entities[seat], this.#callStep);
  }

  readonly #callStep = (): unknown => this.#state.layout.step(this.#player.views, this.#input, this.#dt, this.#scene);

  /** A player who cannot act, such as a dead one, presses nothing. */
  #screenPresses(seat: number): void {
    const { sessions } = this.#state;
    const { inputs } = this.#seats;
    const base = inputs.baseOf(seat);
    for (const lane of sessions.inputCodec.pressLanes) {
      const press = inputs.lanes[base + lane];
      if (press === 0) continue;
      inputs.lanes[base + lane] = 0;
      if (canAct(this.#parts, sessions.at(seat))) inputs.lanes[base + lane] = press;
      else this.#parts.counters.add('presses_refused');
    }
  }
}
