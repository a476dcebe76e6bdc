import { shown } from '@fraynet/schema';
import type { RegionParts } from './region-parts.ts';
import type { Session } from './session.ts';

/** Asks the game. A hook that throws, or gives anything but a boolean, has said no. */
export function canAct({ handlers, calls }: Pick<RegionParts, 'handlers' | 'calls'>, session: Session): boolean {
  if (!handlers.canAct) return true;
  let answer: unknown;
  const isAnswered = calls.attempt('canAct', session.context, () => {
    answer = calls.synchronous(handlers.canAct?.(session.entity));
    if (typeof answer !== 'boolean') throw new TypeError(`expected true or false, not ${shown(answer)}`);
  });
  return isAnswered && answer === true;
}
