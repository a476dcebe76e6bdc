import type { Joined, RemoteEntity, ViewHooks } from '@fraynet/client/browser';
import type { Game, KindLayout, Lanes } from '@fraynet/schema';
import type { Marker } from '../scene/scene.ts';
import { TIER_COLOURS } from './interest-overlay.ts';

const PREDICTED_COLOUR = '#ffffff';
const SERVER_COLOUR = '#6dffa8';

type Replica = NonNullable<Joined<Game>['core']['replica']>;
type OpenMarker = { -readonly [Name in keyof Marker]: Marker[Name] };

/** Reads markers from a client of any game. It goes by the layout, so no component needs to be known by name. */
export class LiveWorld {
  readonly #joined: Joined<Game>;
  readonly #hooks: ViewHooks<Game>;
  readonly #replica: Replica;
  readonly #predictedLanes: Lanes;

  constructor(joined: Joined<Game>, hooks: ViewHooks<Game>) {
    const { replica } = joined.core;
    if (!replica?.prediction) throw new Error('the view needs a full client that is in the world');
    this.#joined = joined;
    this.#hooks = hooks;
    this.#replica = replica;
    this.#predictedLanes = replica.prediction.own.drawn;
  }

  /** The player, as the client predicts it. */
  get predicted(): Marker {
    const { client, core } = this.#joined;
    const marker = place(blank(PREDICTED_COLOUR), core.layout.player, this.#predictedLanes);
    marker.opacity = this.#hooks.opacityOf?.(client.self);
    return marker;
  }

  /** The player, as the server last said. */
  get confirmed(): Marker {
    return place(blank(SERVER_COLOUR), this.#joined.core.layout.player, this.#replica.serverLanes);
  }

  /** One object serves for all. */
  *others(): Generator<Marker> {
    const marker = blank('');
    for (const remote of this.#replica.view.remotes.values()) {
      const entity = remote.entity as RemoteEntity<Game>;
      marker.colour = TIER_COLOURS[entity.net.tier];
      marker.opacity = this.#hooks.opacityOf?.(entity);
      yield place(marker, remote.kind, remote.lanes);
    }
  }
}

function blank(colour: string): OpenMarker {
  return { x: 0, z: 0, yaw: 0, kind: '', colour, opacity: 1 };
}

function place(marker: OpenMarker, kind: KindLayout, lanes: Lanes): OpenMarker {
  marker.kind = kind.name;
  marker.x = kind.axes[0].toValue(lanes[0]);
  marker.z = kind.axes[2].toValue(lanes[2]);
  marker.yaw = kind.yaw(lanes, 0);
  return marker;
}
