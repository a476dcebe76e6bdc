import type { ClientCore } from './client-core.ts';

export interface Shell {
  readonly core: ClientCore;
  /** Sends what the core has put in its outbox. */
  readonly flush: () => void;
}

/** By what a game holds: a client or a bot. So neither has to show its core, or to import what a game may not use. */
export const SHELLS = new WeakMap<object, Shell>();

export function shellOf(player: object): Shell {
  const shell = SHELLS.get(player);
  if (shell) return shell;
  throw new TypeError('this takes what connect() gave, or a bot');
}
