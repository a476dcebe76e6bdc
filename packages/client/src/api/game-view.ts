import type { Game, Input } from '@fraynet/schema';
import type { Client, OwnEntity, RemoteEntity } from './client.ts';

/** A place as seen from above, such as a position. */
type Spot = Readonly<Record<'x' | 'z', number>>;

/** The keyboard and the mouse in one frame. */
export interface Controls {
  /** WASD or the arrows, at most 1 long: x is along the map's x, and y along its z. */
  readonly move: Readonly<Record<'x' | 'y', number>>;
  /** From the player to the pointer. */
  readonly yaw: number;
  /** Whether a key is down, or was since the last frame: its `KeyboardEvent.code`, or `Mouse0` to `Mouse2`. */
  isDown(code: string): boolean;
}

export interface PenStyle {
  /** Any CSS colour. */
  readonly colour: string;
  /**
   * From 0 to 1.
   * @defaultValue 1
   */
  readonly opacity?: number;
  /**
   * The width of a line. With one, a circle is drawn as a ring.
   * @defaultValue 1 for a line; a circle is filled
   */
  readonly widthPx?: number;
}

/** Draws on the map, in metres. */
export interface Pen {
  line(from: Spot, to: Spot, style: PenStyle): void;
  circle(centre: Spot, radiusM: number, style: PenStyle): void;
  /** A gauge over an entity, filled to `share`. */
  bar(over: Spot, share: number, style: PenStyle): void;
  text(over: Spot, text: string, style: PenStyle): void;
}

export interface ViewHooks<G extends Game> {
  /**
   * Gives each frame's input.
   * @defaultValue matches the input's fields to the controls by their types
   */
  input?(controls: Controls, nowMs: number): Input<G>;
  /** What `input` makes each key do, for the hint bar: `{ WASD: 'move' }`. */
  readonly keys?: Readonly<Record<string, string>>;
  /** Draws each frame, over the entities. */
  draw?(pen: Pen, nowMs: number): void;
  opacityOf?(entity: RemoteEntity<G> | OwnEntity<G>): number;
  /** Labels and values for the player's panel. */
  status?(): Readonly<Record<string, string | number>>;
}

/**
 * What a game adds to the browser view of `fraynet dev` and `fraynet cluster`. It is called once the player has joined.
 *
 * @example
 * const view: GameView<typeof game> = (client) => ({ status: () => ({ ping: client.health.pingMs }) });
 */
export type GameView<G extends Game> = (client: Client<G>) => ViewHooks<G>;
