import { shown } from '@fraynet/schema';
import type { RegionParts } from './region-parts.ts';
import type { Session } from './session.ts';

/** Asks the game. A hook that throws, or gives anything but a boolean, has said no. */
export function canAct({ handlers, faults }: Pick<RegionParts, 'handlers' | 'faults'>, session: Session): boolean {
  try {
    const answer = handlers.canAct ? handlers.canAct(session.entity) : true;
    faults.checkSynchronous('canAct', session.context, answer);
    if (typeof answer !== 'boolean') throw new TypeError(`expected true or false, not ${shown(answer)}`);
    return answer;
  } catch (error) {
    faults.report('canAct', session.context, error);
    return false;
  }
}
