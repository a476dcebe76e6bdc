import type { Joined, Pen, PenStyle, RemoteEntity, ViewHooks } from '@fraynet/client/browser';
import type { Game, Interest, KindLayout, Lanes, Tier } from '@fraynet/schema';
import { FONT_FAMILY, TURN, type Camera, type Context, type Spot } from '../scene/canvas.ts';
import type { Marker, Scene } from '../scene/scene.ts';
import type { Visit } from './hud.ts';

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

/** Draws one frame of the world, with the camera on the player. */
export function drawVisit(scene: Scene, { name, core, hooks, world }: Visit, nowMs: number): void {
  const { camera, context } = scene;
  const { predicted, confirmed } = world;
  const pen = new ScenePen(scene);
  camera.x = predicted.x;
  camera.z = predicted.z;
  scene.begin();
  drawInterest(context, camera, core.layout.interest, predicted);
  scene.mark(world.others());

  context.save();
  try {
    hooks.draw?.(pen, nowMs);
    const haloM = (2.1 * scene.markerRadiusPx) / camera.pxPerM;
    pen.circle(predicted, 1.5 * haloM, { colour: predicted.colour, opacity: 0.12 });
    pen.line(confirmed, predicted, { colour: confirmed.colour, opacity: 0.6 });
    pen.circle(confirmed, haloM, { colour: confirmed.colour, widthPx: 1.5 });
    pen.text(predicted, name, { colour: predicted.colour });
  } finally {
    context.restore();
  }
  scene.mark([predicted]);
}

export const TIERS: readonly Tier[] = ['near', 'mid', 'far'];
export const TIER_COLOURS: Readonly<Record<Tier, string>> = { near: '#ffc857', mid: '#4fd6e8', far: '#a58cff' };
/** A smaller ring would be lost under its label. */
const MIN_LABELLED_PX = 60;

/** Dims what the server does not tell a player of, and draws the rings of its tiers and the edges of its view. */
export function drawInterest(
  context: Context,
  camera: Camera,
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
  context.lineWidth = 1.5;
  for (const tier of TIERS) {
    const { radiusM } = interest[tier];
    const radiusPx = radiusM * camera.pxPerM;
    if (radiusPx > Math.hypot(camera.widthPx, camera.heightPx)) break;
    context.strokeStyle = context.fillStyle = TIER_COLOURS[tier];
    context.globalAlpha = 0.55;
    context.beginPath();
    context.arc(x, y, radiusPx, 0, TURN);
    context.stroke();
    context.globalAlpha = 1;
    if (radiusPx >= MIN_LABELLED_PX) context.fillText(`${tier.toUpperCase()}  ${radiusM} m`, x, y - radiusPx - 6);
  }
  context.restore();
}

const SHADE = 'rgb(3 10 16 / 75%)';
/** Over smaller entities, bars would hide the crowd. */
const MIN_BARRED_RADIUS_PX = 4;
/** How far off the screen a bar or a text can still reach it from. */
const LABEL_REACH_PX = 200;

/** What a game draws with. It leaves the context's styles changed. */
export class ScenePen implements Pen {
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  line(from: Spot, to: Spot, style: PenStyle): void {
    const { camera } = this.#scene;
    const context = this.#begin(style);
    context.moveTo(camera.screenX(from.x), camera.screenY(from.z));
    context.lineTo(camera.screenX(to.x), camera.screenY(to.z));
    context.stroke();
  }

  circle({ x, z }: Spot, radiusM: number, style: PenStyle): void {
    const { camera } = this.#scene;
    if (!(radiusM > 0 && camera.sees(x, z, radiusM))) return;
    const context = this.#begin(style);
    context.arc(camera.screenX(x), camera.screenY(z), radiusM * camera.pxPerM, 0, TURN);
    if (style.widthPx === undefined) context.fill();
    else context.stroke();
  }

  bar({ x, z }: Spot, share: number, style: PenStyle): void {
    const { camera, markerRadiusPx } = this.#scene;
    if (markerRadiusPx < MIN_BARRED_RADIUS_PX || !camera.sees(x, z, LABEL_REACH_PX / camera.pxPerM)) return;
    const [widthPx, heightPx] = [3 * markerRadiusPx, Math.max(2, markerRadiusPx / 3)];
    const [left, top] = [camera.screenX(x) - widthPx / 2, camera.screenY(z) - 2.2 * markerRadiusPx - heightPx];
    const context = this.#begin({ ...style, colour: SHADE });
    context.fillRect(left - 1, top - 1, widthPx + 2, heightPx + 2);
    context.fillStyle = style.colour;
    context.fillRect(left, top, widthPx * Math.min(1, Math.max(0, share)), heightPx);
  }

  text({ x, z }: Spot, text: string, style: PenStyle): void {
    const { camera, markerRadiusPx } = this.#scene;
    if (!camera.sees(x, z, LABEL_REACH_PX / camera.pxPerM)) return;
    const [xPx, yPx] = [camera.screenX(x), camera.screenY(z) - 2.6 * markerRadiusPx - 7];
    const context = this.#begin({ ...style, widthPx: 3 });
    context.font = `600 11px ${FONT_FAMILY}`;
    context.textAlign = 'center';
    context.lineJoin = 'round';
    context.strokeStyle = SHADE;
    context.strokeText(text, xPx, yPx);
    context.fillText(text, xPx, yPx);
  }

  #begin({ colour, opacity = 1, widthPx = 1 }: PenStyle): Context {
    const { context } = this.#scene;
    context.fillStyle = context.strokeStyle = colour;
    context.globalAlpha = Math.min(1, Math.max(0, opacity));
    context.lineWidth = widthPx;
    context.beginPath();
    return context;
  }
}
