import { element } from '../../scene/element.ts';

export interface Reading {
  readonly label: string;
  readonly value: string | number;
  /** Of the dot before it. */
  readonly colour?: string;
  /** What the dot means, for those who cannot tell its colour. */
  readonly level?: string;
}

/** A list of labelled values. */
export class Readings {
  readonly root = element('div');
  #shown = '';

  show(readings: readonly Reading[]): void {
    const text = JSON.stringify(readings);
    if (text === this.#shown) return;
    this.#shown = text;
    this.root.replaceChildren(...readings.map(rowOf));
  }
}

function rowOf({ label, value, colour, level }: Reading): HTMLElement {
  const row = element('div', { class: 'row', 'data-reading': label }, element('span', { class: 'dim' }, label));
  row.append(element('b', {}, String(value)));
  if (level !== undefined) row.dataset.level = row.title = level;
  if (colour === undefined) return row;
  const dot = element('i');
  dot.style.color = colour;
  row.prepend(dot);
  return row;
}
