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
import type { Limits } from '@fraynet/transport';
import type { Health } from '../session/health-monitor.ts';
import type { Disconnect } from './errors.ts';

type ComponentsOf<G extends Game, Kind extends KindName<G>> = SpecOf<G>['entities'][Kind];

/** The name of the component that has the position. */
type AnchorOf<C> = {
  [Name in keyof C]: C[Name] extends { readonly fields: { readonly position: unknown } } ? Name : never;
}[keyof C];

type Seen<G extends Game, Kind extends KindName<G>> = DeepReadonly<ComponentsWith<ComponentsOf<G, Kind>, Tier>>;
type Always<G extends Game, Kind extends KindName<G>> =
  keyof ComponentsWith<ComponentsOf<G, Kind>, 'far'> | AnchorOf<ComponentsOf<G, Kind>>;

/**
 * Another entity, as it is to be drawn. Its values change in place. The component with its position and those marked
 * `far` are always there; any other is undefined while the entity's tier leaves it out.
 */
export type RemoteEntity<G extends Game, Kind extends KindName<G> = KindName<G>> = Kind extends unknown
  ? {
      readonly id: EntityId;
      readonly kind: Kind;
      readonly net: {
        readonly tier: Tier;
        /** The tick of the newest data on it. */
        readonly updatedTick: number;
        /** The moment that it is drawn at, in ticks. */
        readonly drawnTick: number;
        /** Whether it is drawn too late to be hit there: it is far, or is still catching up from that tier. */
        readonly isStale: boolean;
        /** Metres a second, estimated from its positions, so it is known in every tier. */
        readonly velocity: Readonly<Vec3>;
      };
    } & {
      readonly [Name in keyof Seen<G, Kind>]: Name extends Always<G, Kind>
        ? Seen<G, Kind>[Name]
        : Seen<G, Kind>[Name] | undefined;
    }
  : never;

/** The player's own entity, as predicted. Its values change in place. */
export type OwnEntity<G extends Game> = { readonly id: EntityId; readonly kind: 'player' } & DeepReadonly<
  ComponentsWith<SpecOf<G>['entities']['player'], Tier | 'owner'>
>;

export interface ClientStats {
  /** The network's round trip. */
  readonly rttMs: number;
  /** The tick that the client has predicted up to, and the newest that the server has confirmed. */
  readonly tick: number;
  readonly serverTick: number;
  /** How often the server's state has differed from the prediction, in what `step` or `simulate` writes. */
  readonly corrections: number;
  /** How many ticks the server has run without this client's input. */
  readonly missedInputs: number;
  /** How often the session has moved to another connection, and its entity to another region or zone. */
  readonly resumes: number;
  readonly handoffs: number;
}

/**
 * A player in the world, as `connect` gives it. Each `on` method returns a function that stops the listening.
 *
 * @example
 * const client = await connect(game, { token });
 * client.onSpawn('player', (other) => addSprite(other));
 * requestAnimationFrame(function frame(nowMs) {
 *   client.update(nowMs, readInput());
 *   draw(client.self, client.entities.values());
 *   requestAnimationFrame(frame);
 * });
 */
export interface Client<G extends Game> {
  readonly self: OwnEntity<G>;
  /** Every other entity in view. */
  readonly entities: ReadonlyMap<EntityId, RemoteEntity<G>>;
  /**
   * The game's commands. Each resolves to its result, or rejects with a `CommandError`; none hangs.
   * @example
   * const receipt = await client.commands.buy({ item: 3 });
   */
  readonly commands: {
    readonly [Name in NameIn<G, 'commands'>]: (
      ...data: keyof Payload<G, 'commands', Name> extends never
        ? [data?: Payload<G, 'commands', Name>]
        : [data: Payload<G, 'commands', Name>]
    ) => Promise<Result<G, 'commands', Name>>;
  };
  readonly stats: ClientStats;
  /** How well the session is going, as of this moment. */
  readonly health: Health;
  /** Resolves when the session ends, for whatever reason. */
  readonly closed: Promise<Disconnect>;

  /**
   * Call on every frame, with `performance.now()` or the frame's timestamp. It predicts and sends the ticks that are
   * due, and moves `self` and `entities` to where they are to be drawn.
   */
  update(nowMs: number, input: Input<G>): void;
  /** Called for each entity that comes into view, and at once for those in view already. */
  onSpawn<Kind extends KindName<G>>(kind: Kind, listener: (entity: RemoteEntity<G, Kind>) => void): () => void;
  /** Called for each entity that leaves view. The entity keeps its last values. */
  onDespawn<Kind extends KindName<G>>(kind: Kind, listener: (entity: RemoteEntity<G, Kind>) => void): () => void;
  /**
   * Called for each event of that name. Events wait for the first `update`, so listeners added before it miss none.
   * @example
   * const stop = client.onEvent('said', ({ text }, tick) => console.log(tick, text));
   */
  onEvent<Name extends NameIn<G, 'events'>>(
    name: Name,
    listener: (data: Payload<G, 'events', Name>, tick: number) => void,
  ): () => void;
  /** Says which entity is under the crosshair, until the next call. It is then sent in the near tier, so it can be hit. */
  aimAt(id: EntityId | null): void;
  /** Called for a predicted event that has fired and turned out wrong, with the data and tick that it fired with. */
  onCancel<Name extends NameIn<G, 'events'>>(
    name: Name,
    listener: (data: Payload<G, 'events', Name>, tick: number) => void,
  ): () => void;
  /** Asks to be sent less, in place of what it asked before. Throws `RangeError` for a value out of range. */
  limit(limits: Limits): void;
  /**
   * Leaves the world, once the commands and lobby requests that were made before have been answered, and within 15 s.
   * Await `closed` before the program exits.
   */
  close(): void;
}
