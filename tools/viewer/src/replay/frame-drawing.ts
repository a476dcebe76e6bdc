import type { Frame, FrameEntity } from '@fraynet/replay/view';
import type { Camera } from '../scene/camera.ts';
import { TURN } from '../scene/canvas.ts';
import type { Marker, Scene } from '../scene/scene.ts';

/** Seven, so that on grids of most widths regions that touch differ. */
const REGION_COLOURS = ['#5ee6c4', '#ffc857', '#7db4ff', '#ff8f6b', '#c9a0ff', '#b6e86a', '#f2f2f2'];
const GHOST_OPACITY = 0.4;
const PICK_PX = 12;
/** The share of the window that a fit fills, which leaves room for the panels. */
const FIT_SHARE = 0.75;
const LEAST_FIT_M = 40;

export function drawFrame(scene: Scene, { entities }: Frame, kinds: readonly string[], selected: number): void {
  const markerOf = ([, kind, region, x, z, yaw, isGhost]: FrameEntity): Marker => {
    const colour = REGION_COLOURS[region % REGION_COLOURS.length];
    return { x, z, yaw: yaw ?? NaN, kind: kinds[kind], colour, opacity: isGhost ? GHOST_OPACITY : 1 };
  };
  scene.begin();
  scene.mark(entities.map(markerOf));
  const chosen = entities.find(([id]) => id === selected);
  if (!chosen) return;
  const { context, camera } = scene;
  const { x, z } = markerOf(chosen);
  context.beginPath();
  context.arc(camera.screenX(x), camera.screenY(z), 2 * scene.markerRadiusPx + 4, 0, TURN);
  context.strokeStyle = '#fff';
  context.lineWidth = 2;
  context.stroke();
}

/** The id of the entity that is nearest to a point of the screen, or 0 if none is close. */
export function entityAt({ camera, markerRadiusPx }: Scene, { entities }: Frame, xPx: number, yPx: number): number {
  let nearest = { id: 0, distancePx: PICK_PX + markerRadiusPx };
  for (const [id, , , x, z] of entities) {
    const distancePx = Math.hypot(camera.screenX(x) - xPx, camera.screenY(z) - yPx);
    if (distancePx < nearest.distancePx) nearest = { id, distancePx };
  }
  return nearest.id;
}

export function fit(camera: Camera, entities: readonly FrameEntity[]): void {
  if (entities.length === 0) return;
  const [xs, zs] = [entities.map(([, , , x]) => x), entities.map(([, , , , z]) => z)].map((metres) => {
    const [least, most] = [Math.min, Math.max].map((pick) => metres.reduce((a, b) => pick(a, b)));
    return { middle: (least + most) / 2, spanM: Math.max(LEAST_FIT_M, most - least) };
  });
  camera.x = xs.middle;
  camera.z = zs.middle;
  camera.zoomTo(FIT_SHARE * Math.min(camera.widthPx / xs.spanM, camera.heightPx / zs.spanM));
}
