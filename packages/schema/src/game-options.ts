import type { DeepReadonly, Values } from './fields/field.ts';
import type { GameSpec } from './game-spec.ts';
import type { InterestOptions } from './interest.ts';
import type { RegionOptions } from './region-grid.ts';
import type { GameMap, SceneOf, SteppedPlayer } from './scene.ts';

export interface GameOptions<S extends GameSpec> {
  /**
   * Tells this game from others, in up to 64 characters. A store records it, and then refuses a game of any other name,
   * so keep it the same through every patch. Default: none.
   */
  readonly name?: string;
  /** Simulation steps a second, from 10 to 120. Default 30. */
  readonly tickHz?: number;
  /** Datagrams a second, each way. It must divide `tickHz`, which is the default. */
  readonly sendHz?: number;
  readonly interest?: InterestOptions;
  /** Default: the whole map is one region, so one zone simulates it. */
  readonly regions?: RegionOptions;
  /** It stops the world's rays, and a client must have the same. */
  readonly map?: GameMap;
  /** Each kind's components. Each client controls one entity of the kind `player`. */
  readonly entities: S['entities'];
  /** The kinds that clients run ahead with `step` and `simulate` while they are near, and do not interpolate. */
  readonly predict?: readonly S['predicted'][];
  /** What a player's controls say in one tick. */
  readonly input: S['input'];
  /**
   * The fields of `input` that other players are not sent when `predict` names `player`. Their prediction reads each one's
   * default, while the server and the player's own client read its true value. Default: none.
   *
   * @example
   * input: { move: q.direction2(), nextSpell: q.enum(['none', 'fire', 'frost']) },
   * privateInput: ['nextSpell'],
   * predict: ['player'],
   */
  readonly privateInput?: readonly NoInfer<keyof S['input'] & string>[];
  readonly commands?: S['commands'];
  readonly events?: S['events'];
  readonly timers?: S['timers'];
  readonly tasks?: S['tasks'];
  readonly effects?: S['effects'];
  readonly transfers?: S['transfers'];
  /**
   * Applies one tick's input to a player, on the server and again on that player's client to predict it.
   * It must depend on its arguments alone. `dt` is in seconds.
   */
  readonly step: (
    player: SteppedPlayer<S>,
    input: DeepReadonly<Values<S['input']>>,
    dt: number,
    scene: SceneOf<S>,
  ) => void;
  /** Moves the predicted kinds, after each tick's steps, on both sides. It too must depend on its arguments alone. */
  readonly simulate?: (scene: SceneOf<S>, dt: number) => void;
}
