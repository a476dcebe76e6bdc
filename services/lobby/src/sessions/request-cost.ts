import { writeJson } from '@fraynet/rooms';
import { REQUEST_RATE, type Session } from './session.ts';

const SEARCH_COST = 10;
/** So one player's requests take about a quarter of another's default budget. */
const BYTES_PER_REQUEST = 256;
/** A peer sends four a second, and a vote must not wait. */
const MAX_REPORT_COST = 5;

/** What a message takes of its player's allowance. Each member is sent what it changes, so that is what counts. */
export function costOf({ told }: Session, message: Session['inbox'][number]): number {
  if (message.type === 'online') return SEARCH_COST;
  const { action } = message;
  if (action === null) return 1;
  switch (action.do) {
    case 'look':
    case 'invite':
    case 'decline':
    case 'say':
    case 'hold':
    case 'release':
      return 1;
    case 'set':
      return costOfBytes(message.size);
    default: {
      const cost = costOfBytes(message.size + writeJson([told.party, told.room]).length);
      return action.do === 'report' ? Math.min(cost, MAX_REPORT_COST) : cost;
    }
  }
}

function costOfBytes(bytes: number): number {
  return Math.min(Math.max(1, Math.floor(bytes / BYTES_PER_REQUEST)), REQUEST_RATE.burst);
}
