// The page of `fraynet dev`: a guest joins the game, and plays while the panels show what the server sends it.
import { join, webSocketHost, type GameView } from '@fraynet/client/browser';
import { isGame, layoutOf, type Game, type Input } from '@fraynet/schema';
import { element } from '../scene/canvas.ts';
import { Scene } from '../scene/scene.ts';
import { sketchOf } from '../world-sketch.ts';
import { Hud } from './hud.ts';
import { ImpairedLink } from './impaired-link.ts';
import { defaultInput, defaultKeys, KeyboardAndMouse } from './player-input.ts';
import { Visit } from './visit.ts';

/** At first the shorter side of the window shows this many near radii. */
const FIRST_VIEW_RADII = 2.2;
const POLL_MS = 400;
const NAME_KEY = 'fraynet-rejoin';

/** Runs the live view on the page, for the exports of a game's view module. It has a `version` under `dev --watch`. */
export async function startViewer(
  { game, view }: { game?: unknown; view?: GameView<Game> },
  version?: string,
): Promise<void> {
  let name: string | undefined;
  let rejoinAs = version === undefined ? undefined : followReloads(version, () => name);
  if (!isGame(game)) {
    document.body.append("The view module must export the game: export { game } from './game.ts';");
    return;
  }
  const layout = layoutOf(game);
  const sketch = sketchOf(game);
  const link = new ImpairedLink();
  const canvas = element('canvas', { id: 'scene' });
  const [hud, card] = [new Hud(sketch, link), new JoinCard()];
  document.body.append(canvas, hud.root, card.root);

  const scene = new Scene(canvas, sketch);
  const { camera } = scene;
  camera.zoomTo(Math.min(camera.widthPx, camera.heightPx) / (FIRST_VIEW_RADII * layout.interest.near.radiusM));
  camera.zoomOnWheel(canvas);
  const keys = new KeyboardAndMouse(canvas);
  const plainInput = defaultInput(layout);
  let visit: Visit | undefined;

  function frame(nowMs: number): void {
    requestAnimationFrame(frame);
    if (!visit) {
      scene.begin();
      return;
    }
    const startMs = performance.now();
    const controls = keys.read(camera, visit.predicted);
    visit.client.update(nowMs, visit.hooks.input?.(controls, nowMs) ?? (plainInput(controls) as Input<Game>));
    visit.draw(scene, nowMs);
    hud.update(visit, nowMs, performance.now() - startMs);
  }
  requestAnimationFrame(frame);

  for (let message = ''; ;) {
    name = rejoinAs ?? (await card.ask(message));
    rejoinAs = undefined;
    try {
      visit = await enter(game, view, name, link);
      hud.showKeys(visit.hooks.keys ?? (visit.hooks.input ? {} : defaultKeys(layout)));
      card.hide();
      hud.root.hidden = false;
      // For the browser's console.
      Object.assign(globalThis, { client: visit.client });
      const { reason, detail } = await visit.client.closed;
      message = `The session has ended: ${reason}${detail && ` (${detail})`}`;
    } catch (error) {
      message = error instanceof Error ? error.message : String(error);
    }
    visit = undefined;
    hud.root.hidden = true;
  }
}

async function enter(game: Game, view: GameView<Game> | undefined, name: string, link: ImpairedLink): Promise<Visit> {
  const response = await fetch(`/guest?${new URLSearchParams({ name }).toString()}`, { method: 'POST' });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  const joined = await join(game, { token: text }, link.around(webSocketHost()));
  try {
    return new Visit(name, joined, view?.(joined.client) ?? {});
  } catch (error) {
    joined.client.close();
    throw error;
  }
}

/** Asks for a name, and says why the last visit ended. */
class JoinCard {
  readonly root: HTMLFormElement;
  readonly #message = element('p', { id: 'message', role: 'status' });
  readonly #name = element('input', { type: 'text', name: 'name', 'aria-label': 'Your name', required: '' });
  readonly #button = element('button', {}, 'Join');

  constructor() {
    // Two tabs under one name would replace each other.
    this.#name.value = `Guest ${1000 + Math.floor(9000 * Math.random())}`;
    this.root = element(
      'form',
      { class: 'panel' },
      element('h1', {}, 'Fraynet'),
      element('p', { class: 'dim' }, 'Join as a guest, and see what the server sends one player.'),
      element('div', { class: 'row' }, this.#name, this.#button),
      this.#message,
    );
  }

  /** Resolves to the name. The card stays, as busy, until it is hidden. */
  ask(message: string): Promise<string> {
    this.#message.textContent = message;
    this.root.hidden = this.#button.disabled = false;
    this.#name.focus();
    return new Promise((resolve) => {
      this.root.onsubmit = (event) => {
        event.preventDefault();
        this.#button.disabled = true;
        this.#message.textContent = 'Joining…';
        resolve(this.#name.value.trim());
      };
    });
  }

  hide(): void {
    this.#name.blur();
    this.root.hidden = true;
  }
}

/**
 * Under `dev --watch`: loads the page again once another version of the game is served. Returns the name under which
 * the player was playing before that, if it was.
 */
function followReloads(version: string, playerName: () => string | undefined): string | undefined {
  async function poll(): Promise<void> {
    const response = await fetch('/version').catch(() => undefined);
    const served = response?.ok ? await response.text().catch(() => version) : version;
    if (served === version) {
      setTimeout(() => void poll(), POLL_MS);
      return;
    }
    const name = playerName();
    if (name !== undefined) sessionStorage.setItem(NAME_KEY, name);
    location.reload();
  }
  void poll();
  const name = sessionStorage.getItem(NAME_KEY) ?? undefined;
  sessionStorage.removeItem(NAME_KEY);
  return name;
}
