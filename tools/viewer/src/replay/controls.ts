// What lies over the replay's scene: the bar that plays and seeks, and the panels of text.
import type { Frame, Programme } from '@fraynet/replay/view';
import { element } from '../scene/canvas.ts';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
/** A longer frame counts as this long, so a tab that has been hidden goes on from where it was. */
const LONGEST_FRAME_MS = 250;

/** The bar that plays, pauses and seeks. It says which tick should be on show. */
export class Controls {
  readonly element: HTMLElement;
  readonly #programme: Programme;
  readonly #button = element('button', { id: 'play' });
  readonly #slider: HTMLInputElement;
  readonly #speed: HTMLSelectElement;
  readonly #clock = element('span', { id: 'clock' });
  /** The place in the replay, in ticks with a fraction. */
  #time: number;
  #isPlaying = false;
  #isDragged = false;

  constructor(programme: Programme) {
    const { firstTick, lastTick, tickHz } = programme;
    this.#programme = programme;
    this.#time = firstTick;
    const range = { min: String(firstTick), max: String(lastTick) };
    const slider = (this.#slider = element('input', { id: 'seek', type: 'range', 'aria-label': 'Tick', ...range }));
    const options = SPEEDS.map((speed) => element('option', { value: String(speed) }, `${speed}×`));
    this.#speed = element('select', { id: 'speed', 'aria-label': 'Speed' }, ...options);
    this.#speed.value = '1';
    this.element = element('div', { id: 'controls', class: 'panel' }, this.#button, slider, this.#clock, this.#speed);

    this.#button.addEventListener('click', () => this.#toggle());
    slider.addEventListener('input', () => this.#seek(slider.valueAsNumber));
    slider.addEventListener('pointerdown', () => (this.#isDragged = true));
    for (const type of ['pointerup', 'pointercancel']) addEventListener(type, () => (this.#isDragged = false));
    addEventListener('keydown', (event) => {
      const direction = Number(event.key === 'ArrowRight') - Number(event.key === 'ArrowLeft');
      if (event.target === this.#speed || event.altKey || (direction === 0 && event.key !== ' ')) return;
      event.preventDefault();
      if (direction === 0) this.#toggle();
      else this.#step(direction * (event.shiftKey ? tickHz : 1));
    });
    this.#setPlaying(true);
  }

  get tick(): number {
    return Math.floor(this.#time);
  }

  advance(elapsedMs: number): void {
    const { tickHz, lastTick } = this.#programme;
    if (!this.#isPlaying || this.#isDragged) return;
    this.#seek(this.#time + (Math.min(elapsedMs, LONGEST_FRAME_MS) * tickHz * Number(this.#speed.value)) / 1000);
    if (this.#time === lastTick) this.#setPlaying(false);
  }

  /** The clock tells what is drawn, which may be behind what is wanted. */
  showTick(tick: number): void {
    const { firstTick, lastTick } = this.#programme;
    this.#clock.textContent = `${this.#timeOf(tick - firstTick)} / ${this.#timeOf(lastTick - firstTick)} · tick ${tick}`;
  }

  #timeOf(ticks: number): string {
    const tenths = Math.floor((10 * ticks) / this.#programme.tickHz);
    return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
  }

  #step(ticks: number): void {
    this.#setPlaying(false);
    this.#seek(this.tick + ticks);
  }

  #toggle(): void {
    if (!this.#isPlaying && this.#time === this.#programme.lastTick) this.#seek(-Infinity);
    this.#setPlaying(!this.#isPlaying);
  }

  #setPlaying(isPlaying: boolean): void {
    this.#isPlaying = isPlaying;
    this.#button.textContent = isPlaying ? 'Pause' : 'Play';
  }

  #seek(time: number): void {
    this.#time = Math.min(Math.max(time, this.#programme.firstTick), this.#programme.lastTick);
    this.#slider.valueAsNumber = this.tick;
  }
}

/** The text over the scene: what is on show, what is wrong with it, and the entity that is selected. */
export class Panels {
  readonly elements: readonly HTMLElement[];
  readonly #counts = element('p', { id: 'counts' });
  readonly #warnings = element('p', { id: 'warnings', role: 'status' });
  readonly #title = element('h2');
  readonly #components = element('pre');
  readonly #selection = element('div', { id: 'selection', class: 'panel', hidden: '' }, this.#title, this.#components);

  constructor() {
    const key = (name: string): HTMLElement => element('kbd', {}, name);
    const help = [
      element('p', { class: 'dim' }, 'Drag to pan, scroll to zoom, click to select'),
      element('p', { class: 'dim' }, key('Space'), ' pause  ', key('←'), key('→'), ' step  ', key('F'), ' show all'),
    ];
    const about = [element('h1', {}, 'Replay'), this.#counts, ...help, this.#warnings];
    this.elements = [element('div', { id: 'about', class: 'panel' }, ...about), this.#selection];
  }

  show({ entities, selection, warnings }: Frame, selected: number): void {
    setText(this.#counts, `${entities.length} entities, coloured by region`);
    this.warn(warnings.join('\n'));
    this.#selection.hidden = selected === 0;
    setText(this.#title, selection?.title ?? `entity ${selected}`);
    setText(this.#components, selection?.text ?? 'It is not there at this tick.');
  }

  warn(text: string): void {
    setText(this.#warnings, text);
  }
}

/** To set the same text again would undo the user's selection in it. */
function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}
