// The page of `fraynet replay --watch`. It runs none of the game: it asks for the frame that it wants, one at a time.
import type { Frame, FrameEntity, Programme } from '@fraynet/replay/view';
import { element, type Camera } from '../scene/canvas.ts';
import { Scene, type Marker } from '../scene/scene.ts';
import type { WorldSketch } from '../world-sketch.ts';
import { Controls, Panels } from './controls.ts';

/** A press that moves further than this is a drag. */
const CLICK_PX = 4;
const RETRY_MS = 1000;
/** There are seven, so that on grids of most widths, regions that touch differ in colour. */
const REGION_COLOURS = ['#5ee6c4', '#ffc857', '#7db4ff', '#ff8f6b', '#c9a0ff', '#b6e86a', '#f2f2f2'];
const GHOST_OPACITY = 0.4;
const PICK_PX = 12;
/** The share of the window that a fit fills, which leaves room for the panels. */
const FIT_SHARE = 0.75;
const LEAST_FIT_M = 40;

async function get<Answer>(path: string): Promise<Answer> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Answer;
}

export async function startReplay(): Promise<void> {
  const programme = await get<Programme & { readonly sketch: WorldSketch }>('/programme');
  const canvas = element('canvas', { id: 'scene' });
  const controls = new Controls(programme);
  const panels = new Panels();
  document.body.append(canvas, ...panels.elements, controls.element);
  const scene = new Scene(canvas, programme.sketch);
  const { camera } = scene;
  let frame: Frame = { tick: NaN, entities: [], warnings: [] };
  let selected = 0;
  let shownSelected = 0;
  let nextAskMs = 0;
  /** Until the user takes the camera, it keeps the players in view. */
  let isFollowing = true;
  let followedCount = NaN;

  camera.zoomOnWheel(canvas);
  camera.panOnDrag(canvas);
  let pressed = { clientX: 0, clientY: 0 };
  canvas.addEventListener('wheel', () => (isFollowing = false), { passive: true });
  canvas.addEventListener('pointerdown', (event) => {
    pressed = event;
    isFollowing = false;
  });
  canvas.addEventListener('click', ({ clientX, clientY }) => {
    const isDrag = Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) > CLICK_PX;
    if (!isDrag) selected = entityAt(scene, frame, clientX, clientY);
  });
  addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
    if (key === 'Escape') selected = 0;
    if (key.toLowerCase() !== 'f' || ctrlKey || metaKey) return;
    isFollowing = false;
    fit(camera, frame.entities);
  });

  function follow(): void {
    const players = frame.entities.filter(([, kind]) => programme.kinds[kind] === 'player');
    const wanted = players.length > 0 ? players : frame.entities;
    // The camera moves only when it must, or the picture would never stand still.
    const seen = wanted.filter(([, , , x, z]) => camera.sees(x, z, 0));
    if (seen.length < wanted.length || players.length !== followedCount) fit(camera, wanted);
    followedCount = players.length;
  }

  async function ask(tick: number, entity: number): Promise<void> {
    nextAskMs = Infinity;
    try {
      frame = await get<Frame>(`/frame?tick=${tick}&entity=${entity}`);
      shownSelected = entity;
      controls.showTick(tick);
      panels.show(frame, entity);
      if (isFollowing) follow();
      nextAskMs = 0;
    } catch (error) {
      panels.warn(`fraynet replay does not answer: ${error instanceof Error ? error.message : String(error)}`);
      nextAskMs = performance.now() + RETRY_MS;
    }
  }

  let lastMs = performance.now();
  function onFrame(nowMs: number): void {
    controls.advance(Math.max(0, nowMs - lastMs));
    lastMs = nowMs;
    const isOutdated = controls.tick !== frame.tick || selected !== shownSelected;
    if (isOutdated && nowMs >= nextAskMs) void ask(controls.tick, selected);
    drawFrame(scene, frame, programme.kinds, selected);
    requestAnimationFrame(onFrame);
  }
  requestAnimationFrame(onFrame);
}

function drawFrame(scene: Scene, { entities }: Frame, kinds: readonly string[], selected: number): void {
  const markerOf = ([, kind, region, x, z, yaw, isGhost]: FrameEntity): Marker => {
    const colour = REGION_COLOURS[region % REGION_COLOURS.length];
    return { x, z, yaw: yaw ?? NaN, kind: kinds[kind], colour, opacity: isGhost ? GHOST_OPACITY : 1 };
  };
  scene.begin();
  scene.mark(entities.map(markerOf));
  const chosen = entities.find(([id]) => id === selected);
  if (!chosen) return;
  const ringM = (2 * scene.markerRadiusPx + 4) / scene.camera.pxPerM;
  scene.pen.circle(markerOf(chosen), ringM, { colour: '#fff', widthPx: 2 });
}

/** The id of the entity that is nearest to a point of the screen, or 0 if none is close. */
function entityAt({ camera, markerRadiusPx }: Scene, { entities }: Frame, xPx: number, yPx: number): number {
  let nearest = { id: 0, distancePx: PICK_PX + markerRadiusPx };
  for (const [id, , , x, z] of entities) {
    const distancePx = Math.hypot(camera.screenX(x) - xPx, camera.screenY(z) - yPx);
    if (distancePx < nearest.distancePx) nearest = { id, distancePx };
  }
  return nearest.id;
}

function fit(camera: Camera, entities: readonly FrameEntity[]): void {
  if (entities.length === 0) return;
  const [xs, zs] = [entities.map(([, , , x]) => x), entities.map(([, , , , z]) => z)].map((metres) => {
    const [least, most] = [Math.min, Math.max].map((pick) => metres.reduce((a, b) => pick(a, b)));
    return { middle: (least + most) / 2, spanM: Math.max(LEAST_FIT_M, most - least) };
  });
  camera.x = xs.middle;
  camera.z = zs.middle;
  camera.zoomTo(FIT_SHARE * Math.min(camera.widthPx / xs.spanM, camera.heightPx / zs.spanM));
}
