import type {
  ComponentsWith,
  DeepReadonly,
  EntityId,
  Game,
  Input,
  KindName,
  NameIn,
  Payload,
  Result,
  SpecOf,
  Tier,
  Vec3,
} from '@fraynet/schema';

type Shown<G extends Game, Kind extends KindName<G>, UpTo extends Tier | 'owner'> = {
  readonly id: EntityId;
} & DeepReadonly<ComponentsWith<SpecOf<G>['entities'][Kind], UpTo>>;

/** What a bot's behaviour can read and do. */
export interface Bot<G extends Game> {
  /** The bot's own entity, as predicted by a full client, or else as the server last sent it. */
  readonly self: Shown<G, 'player', Tier | 'owner'>;
  /** Where a full client draws the entities of a kind that it has in view. Any other bot sees none. */
  positionsOf(kind: KindName<G>): Vec3[];
  /** The same entities, whose values change in place. A component is undefined while their tier leaves it out. */
  entitiesOf<Kind extends KindName<G>>(kind: Kind): (Shown<G, Kind, 'far'> & Partial<Shown<G, Kind, Tier>>)[];
  /** Listens until the bot leaves. A full client hears every event, and any other bot only the reliable ones. */
  onEvent<Name extends NameIn<G, 'events'>>(name: Name, listener: (data: Payload<G, 'events', Name>) => void): void;
  /** From 0 up to 1, from the run's seed. */
  random(): number;
  /** Sends a command. The load test counts what becomes of it. */
  command<Name extends NameIn<G, 'commands'>>(
    name: Name,
    data: Payload<G, 'commands', Name>,
    onReply?: (result: Result<G, 'commands', Name>) => void,
  ): void;
}

/**
 * How bots play a game. A server module exports these by name as `bots`, for `fraynet bots --scenario`.
 * @example const hop: BotScenario<typeof game> = { start: (bot) => () => ({ jump: bot.random() < 0.01 }) };
 */
export interface BotScenario<G extends Game = Game> {
  /** The studio's bytes in each bot's token, which `onJoin` reads as `player.data`. @defaultValue none */
  readonly tokenData?: Uint8Array;
  /** The share of the bots (0 to 1) that leave and join again under the same account each second. @defaultValue 0 */
  readonly churnPerSecond?: number;
  /** The share of the bots (0 to 1) that are full clients, and so see others. At least ten are. @defaultValue 0 */
  readonly fullClientShare?: number;
  /** Called each time that a bot has joined. It returns a function that gives the bot's input for each tick. */
  start(bot: Bot<G>): (nowMs: number) => Input<G>;
}
