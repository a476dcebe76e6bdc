// The page of `fraynet replay --watch`. It runs none of the game: it asks for the frame that it wants, one at a time.
import type { Frame, Programme } from '@fraynet/replay/view';
import { element } from '../scene/element.ts';
import { Scene } from '../scene/scene.ts';
import type { WorldSketch } from '../world-sketch.ts';
import { Controls } from './controls.ts';
import { drawFrame, entityAt, fit } from './frame-drawing.ts';
import { Panels } from './panels.ts';

/** A press that moves further than this is a drag. */
const CLICK_PX = 4;
const RETRY_MS = 1000;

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
    // Only when it must, or the picture would never stand still.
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
