import type { Interest, Tier } from '@fraynet/schema';
import type { Camera } from '../scene/camera.ts';
import { FONT_FAMILY, TURN, type Context } from '../scene/canvas.ts';
import type { Marker } from '../scene/scene.ts';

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
