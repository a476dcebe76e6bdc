// The child's end of the channel to the `cluster` or `dev` that started it.
import { once } from 'node:events';
import type { SettingTexts } from '../settings/table.ts';
import type { Status } from './status.ts';

/** Process managers open the same channel, so its being there is not enough. */
export const SUPERVISED_VARIABLE = 'FRAYNET_SUPERVISED';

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

/** Says that the game has loaded, and resolves once the version before it has let go of the store and the ports. */
export async function awaitTurn(): Promise<void> {
  await Promise.all([once(process, 'message'), tellParent({ isLoaded: true })]);
}
