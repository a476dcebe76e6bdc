import { layoutOf, withSharedCode, type Game } from '@fraynet/schema';
import type { RegionState } from '@fraynet/zone';
import { LoggedCall, type ErasedScene, type SharedCode } from './logged-call.ts';

/** Past it, the older half is let go. */
const MAX_CALLS = 50_000;

/** Keeps the zones' calls of a game's `step` and `simulate`, to run them again as a client does after a correction. */
export class StepLog {
  readonly #running: () => RegionState | undefined;
  readonly #calls: LoggedCall[] = [];

  constructor(running: () => RegionState | undefined) {
    this.#running = running;
  }

  /** The game for the zones to run. */
  watch<G extends Game>(game: G): G {
    const { step, simulate } = layoutOf(game);
    return withSharedCode(game, {
      step: (player, input, dt, scene) => {
        const kept = structuredClone(input);
        return this.#log('step', (seen, who = player) => step(who, kept, dt, seen), scene, player);
      },
      simulate: simulate && ((scene, dt) => this.#log('simulate', (seen) => simulate(seen, dt), scene)),
    });
  }

  check(): void {
    if (this.#calls.length === 0) throw new Error('no step has run yet; join a player, give it input, and run first');
    // Backwards, so that state outside the arguments is not what it was the first time.
    this.#calls.toReversed().forEach((call, index) => inAnotherWorld(index, () => call.check()));
  }

  #log(name: string, code: SharedCode, scene: object, player?: object): unknown {
    const state = this.#running();
    if (!state) return code(scene, player);
    if (this.#calls.length === MAX_CALLS) this.#calls.splice(0, MAX_CALLS / 2);
    const call = new LoggedCall(name, code, (scene as ErasedScene).tick);
    const result = call.record(state, scene as ErasedScene, player);
    this.#calls.push(call);
    return result;
  }
}

/** Runs with other clocks, and with luck at one of its extremes, so that even a rare or slow dependence shows. */
function inAnotherWorld(index: number, run: () => void): void {
  const laterMs = 3_600_777 + 137 * index;
  const fakes = [
    [Math, 'random', index % 2 === 0 ? 0 : 1 - Number.EPSILON],
    [Date, 'now', Date.now() + laterMs],
    [performance, 'now', performance.now() + laterMs],
  ] as const;
  const real = fakes.map(([owner, key]): unknown => Reflect.get(owner, key));
  for (const [owner, key, value] of fakes) Reflect.set(owner, key, () => value);
  try {
    run();
  } finally {
    fakes.forEach(([owner, key], i) => Reflect.set(owner, key, real[i]));
  }
}
