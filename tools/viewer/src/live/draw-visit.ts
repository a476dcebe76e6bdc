import type { Scene } from '../scene/scene.ts';
import type { Visit } from './hud/hud.ts';
import { drawInterest } from './interest-overlay.ts';
import { ScenePen } from './scene-pen.ts';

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
