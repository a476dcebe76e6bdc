import { element } from '../../scene/element.ts';

/** Asks for a name, and says why the last visit ended. */
export class JoinCard {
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
