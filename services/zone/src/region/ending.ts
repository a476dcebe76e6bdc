import { shown } from '@fraynet/schema';
import type { DisconnectReason } from '@fraynet/transport';

/** About three hundred years. */
const MAX_BAN_SECONDS = 1e10;

/** Why a session is over, as its client is told. */
export interface Ending {
  readonly reason: DisconnectReason;
  readonly detail: string;
  readonly banSeconds?: number;
}

export function kickOf(detail: string, banSeconds: unknown): Ending {
  if (typeof banSeconds !== 'number' || !(banSeconds >= 0))
    throw new RangeError(`banSeconds must be a number, 0 or more, not ${shown(banSeconds)}`);
  if (banSeconds === 0) return { reason: 'kicked', detail };
  return { reason: 'banned', detail, banSeconds: Math.min(banSeconds, MAX_BAN_SECONDS) };
}
