import type { Game } from '@fraynet/schema';
import type { ConnectionOptions, Limits } from '@fraynet/transport';
import type { Disconnect } from './api/errors.ts';
import type { ClientPlace } from './replica/client-table.ts';

export interface ClientOptions extends Omit<ConnectionOptions, 'events' | 'family' | 'greeting'> {
  readonly game: Game;
  /** A light client reads only its own state and predicts nothing, as most bots of a load test do. */
  readonly isLight?: boolean;
  /** Where it keeps its numbers, if it shares a table with other clients of the same game. */
  readonly place?: ClientPlace;
  readonly limits?: Limits;
  /** After each new own state, the first of which puts the player in the world. */
  readonly onOwnState?: (tick: number, nowMs: number) => void;
  readonly onDisconnect?: (disconnect: Disconnect) => void;
  /** Gets what the game's step and callbacks throw. */
  readonly onError: (error: unknown) => void;
}
