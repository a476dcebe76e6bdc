import type {
  ComponentsWith,
  DeepReadonly,
  Game,
  Input,
  KindName,
  NameIn,
  Payload,
  Result,
  SpecOf,
  Vec3,
} from '@fraynet/schema';

/** What a bot's behaviour can read and do. */
export interface Bot<G extends Game> {
  /** The bot's own entity, as predicted by a full client, or else as the server last sent it. */
  readonly self: DeepReadonly<ComponentsWith<SpecOf<G>['entities']['player'], 'far' | 'mid' | 'near' | 'owner'>>;
  /** Where a full client draws the entities of a kind that it has in view. Any other bot sees none. */
  positionsOf(kind: KindName<G>): Vec3[];
  /** From 0 up to 1, from the run's seed. */
  random(): number;
  /** Sends a command. The load test counts what becomes of it. */
  command<Name extends NameIn<G, 'commands'>>(
    name: Name,
    data: Payload<G, 'commands', Name>,
    onReply?: (result: Result<G, 'commands', Name>) => void,
  ): void;
}

/** How bots play a game. A server module exports these by name as `bots`, for `fraynet bots --scenario`. */
export interface BotScenario<G extends Game = Game> {
  /** The studio's bytes in each bot's token, which `onJoin` reads as `player.data`. */
  readonly tokenData?: Uint8Array;
  /** Called once a bot has joined. It returns what gives that bot's input, once a tick. */
  start(bot: Bot<G>): () => Input<G>;
}
