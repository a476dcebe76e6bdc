// What one player sees: a client's entities as markers, and the rings of the tiers in which the server sends them.
import type { Joined, RemoteEntity, ViewHooks } from '@fraynet/client/browser';
import type { Game, GameLayout, Interest, KindLayout, Lanes, Tier } from '@fraynet/schema';
import { FONT_FAMILY, TURN } from '../scene/canvas.ts';
import type { Marker, Scene } from '../scene/scene.ts';

export const TIERS: readonly Tier[] = ['near', 'mid', 'far'];
export const TIER_COLOURS: Readonly<Record<Tier, string>> = { near: '#ffc857', mid: '#4fd6e8', far: '#a58cff' };
const PREDICTED_COLOUR = '#ffffff';
const SERVER_COLOUR = '#6dffa8';
/** A smaller ring would be lost under its label. */
const MIN_LABELLED_PX = 60;

/** One visit to the world, from joining to leaving. It goes by the game's layout, so it knows no component by name. */
export class Visit {
  readonly name: string;
  readonly client: Joined<Game>['client'];
  readonly layout: GameLayout;
  readonly hooks: ViewHooks<Game>;
  readonly #replica: NonNullable<Joined<Game>['core']['replica']>;
  readonly #predictedLanes: Lanes;

  constructor(name: string, { client, core: { layout, replica } }: Joined<Game>, hooks: ViewHooks<Game>) {
    if (!replica?.prediction) throw new Error('the view needs a full client that is in the world');
    this.name = name;
    this.client = client;
    this.layout = layout;
    this.hooks = hooks;
    this.#replica = replica;
    this.#predictedLanes = replica.prediction.own.drawn;
  }

  /** The player, as the client predicts it. */
  get predicted(): Marker {
    const opacity = this.hooks.opacityOf?.(this.client.self);
    return markerOf(this.layout.player, this.#predictedLanes, PREDICTED_COLOUR, opacity);
  }

  /** The player, as the server last said. */
  get confirmed(): Marker {
    return markerOf(this.layout.player, this.#replica.serverLanes, SERVER_COLOUR);
  }

  /** Draws one frame of the world, with the camera on the player. */
  draw(scene: Scene, nowMs: number): void {
    const { camera, context, pen } = scene;
    const { predicted, confirmed } = this;
    camera.x = predicted.x;
    camera.z = predicted.z;
    scene.begin();
    drawInterest(scene, this.layout.interest, predicted);
    scene.mark(this.#others());

    context.save();
    try {
      this.hooks.draw?.(pen, nowMs);
      const haloM = (2.1 * scene.markerRadiusPx) / camera.pxPerM;
      pen.circle(predicted, 1.5 * haloM, { colour: predicted.colour, opacity: 0.12 });
      pen.line(confirmed, predicted, { colour: confirmed.colour, opacity: 0.6 });
      pen.circle(confirmed, haloM, { colour: confirmed.colour, widthPx: 1.5 });
      pen.text(predicted, this.name, { colour: predicted.colour });
    } finally {
      context.restore();
    }
    scene.mark([predicted]);
  }

  /** One object serves for all the markers, as there may be thousands. */
  *#others(): Generator<Marker> {
    const marker = {};
    for (const remote of this.#replica.view.remotes.values()) {
      const entity = remote.entity as RemoteEntity<Game>;
      yield markerOf(remote.kind, remote.lanes, TIER_COLOURS[entity.net.tier], this.hooks.opacityOf?.(entity), marker);
    }
  }
}

type OpenMarker = { -readonly [Name in keyof Marker]?: Marker[Name] };

function markerOf(kind: KindLayout, lanes: Lanes, colour: string, opacity = 1, marker: OpenMarker = {}): Marker {
  marker.kind = kind.name;
  marker.x = kind.axes[0].toValue(lanes[0]);
  marker.z = kind.axes[2].toValue(lanes[2]);
  marker.yaw = kind.yaw(lanes, 0);
  marker.colour = colour;
  marker.opacity = opacity;
  return marker as Marker;
}

/** Dims what the server does not tell a player of, and draws the rings of its tiers and the edges of its view. */
export function drawInterest(
  { context, camera, pen }: Scene,
  interest: Interest,
  player: Marker,
  dimming = 0.48,
): void {
  const [x, y] = [camera.screenX(player.x), camera.screenY(player.z)];
  const farPx = interest.far.radiusM * camera.pxPerM;
  const aroundPx = Math.min(farPx, interest.allAroundM * camera.pxPerM);
  const halfView = Number.isNaN(player.yaw) ? TURN / 2 : (interest.viewDegrees * TURN) / 720;
  const ahead = (player.yaw || 0) - TURN / 4;
  const seen = new Path2D();
  seen.arc(x, y, farPx, ahead - halfView, ahead + halfView);
  if (interest.viewDegrees < 360) seen.arc(x, y, aroundPx, ahead + halfView, ahead - halfView + TURN);
  seen.closePath();
  const unseen = new Path2D(seen);
  unseen.rect(0, 0, camera.widthPx, camera.heightPx);

  context.save();
  context.fillStyle = `rgb(3 7 14 / ${dimming})`;
  context.fill(unseen, 'evenodd');
  context.lineWidth = 1;
  context.strokeStyle = 'rgb(255 255 255 / 22%)';
  if (halfView < TURN / 2) context.stroke(seen);

  context.font = `600 10px ${FONT_FAMILY}`;
  context.textAlign = 'center';
  for (const tier of TIERS) {
    const { radiusM } = interest[tier];
    const radiusPx = radiusM * camera.pxPerM;
    if (radiusPx > Math.hypot(camera.widthPx, camera.heightPx)) break;
    pen.circle(player, radiusM, { colour: TIER_COLOURS[tier], opacity: 0.55, widthPx: 1.5 });
    context.globalAlpha = 1;
    if (radiusPx >= MIN_LABELLED_PX) context.fillText(`${tier.toUpperCase()}  ${radiusM} m`, x, y - radiusPx - 6);
  }
  context.restore();
}
