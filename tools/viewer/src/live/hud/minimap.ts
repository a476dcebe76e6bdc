import type { Interest } from '@fraynet/schema';
import { element } from '../../scene/element.ts';
import { Scene, type Marker } from '../../scene/scene.ts';
import type { WorldSketch } from '../../world-sketch.ts';
import { drawInterest } from '../interest-overlay.ts';

/** The whole map with its regions, and the part of it that the player sees. */
export class Minimap {
  readonly root = element('canvas', { id: 'minimap', role: 'img', 'aria-label': 'the whole map' });
  readonly #scene: Scene;
  readonly #bounds: WorldSketch['bounds'];

  constructor(sketch: WorldSketch) {
    this.#scene = new Scene(this.root, { ...sketch, boxes: [] });
    this.#bounds = sketch.bounds;
  }

  draw(interest: Interest, player: Marker): void {
    const { minX, maxX, minZ, maxZ } = this.#bounds;
    const { camera, context } = this.#scene;
    camera.x = (minX + maxX) / 2;
    camera.z = (minZ + maxZ) / 2;
    // A map may be smaller than where its players go.
    const halfSideM = Math.max(
      maxX - camera.x,
      maxZ - camera.z,
      Math.abs(player.x - camera.x),
      Math.abs(player.z - camera.z),
    );
    camera.pxPerM = camera.widthPx / (2 * Math.max(1, halfSideM));
    this.#scene.begin();
    drawInterest(context, camera, interest, player, 0.2);
    this.#scene.mark([player]);
  }
}
