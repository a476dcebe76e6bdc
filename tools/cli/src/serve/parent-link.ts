// The child's end of the channel to the `cluster` or `dev` that started it.
import type { Status } from './status.ts';

/** Process managers open the same channel, so its being there is not enough. */
export const SUPERVISED_VARIABLE = 'FRAYNET_SUPERVISED';

export type ChildMessage = { readonly status: Status } | { readonly failure: string };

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
