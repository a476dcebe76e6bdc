// The child's end of the channel to the `cluster` or `dev` that started it.
import { once } from 'node:events';
import type { SettingTexts } from '../settings/table.ts';
import type { Status } from './status.ts';

/** Process managers open the same channel, so its being there is not enough. */
export const SUPERVISED_VARIABLE = 'FRAYNET_SUPERVISED';

/** Set for a child that must not touch the store before its parent says so. */
export const TURN_VARIABLE = 'FRAYNET_AWAITS_TURN';

/** What a `dev` under `--watch` says once it is ready. */
export interface Serving {
  readonly hints: string;
  /** Those that it chose, for the next version to keep. */
  readonly ports: SettingTexts;
}

export type ChildMessage =
  | { readonly status: Status }
  | { readonly failure: string }
  | { readonly isLoaded: true }
  | { readonly hasOpenedWorld: true }
  | { readonly serving: Serving };

/** A supervised process leaves progress, summaries and its last error for its parent to show. */
export const supervised = process.env[SUPERVISED_VARIABLE] === '1' && process.send !== undefined;

/** Resolves once the message is sent, or the parent is found gone. */
export function tellParent(message: ChildMessage): Promise<void> {
  return new Promise((resolve) => {
    process.send?.(message, undefined, undefined, () => {
      resolve();
    });
  });
}

/** If it has to wait for its turn, says that the game has loaded, and resolves once the parent lets it go on. */
export async function awaitTurn(): Promise<void> {
  if (!supervised || process.env[TURN_VARIABLE] !== '1') return;
  await Promise.all([once(process, 'message'), tellParent({ isLoaded: true })]);
}
