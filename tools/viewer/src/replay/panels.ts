import type { Frame } from '@fraynet/replay/view';
import { element } from '../scene/element.ts';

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
