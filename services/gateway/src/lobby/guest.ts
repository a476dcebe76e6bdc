import type { Company } from '@fraynet/bus';
import { TokenBucket } from '@fraynet/transport';
import type { Connection } from '../connections/connection.ts';
import type { LobbyLink } from './lobby-link.ts';

/** What a guest may send unreliably. It is copied to up to seven others, out of their budgets. */
const LOOSE_RATE = { perMs: 16, burst: 8192 };
/** A match's state is for those who join late, and goes out about once a second to each. */
const STATE_RATE = { perMs: 128, burst: 512 * 1024 };
const NO_COMPANY: Company = { room: '', seat: 0, isHost: false, peers: [], party: [] };

/** A connection whose client uses the lobby. */
export class Guest {
  readonly connection: Connection;
  /** Undefined until it next has something to say. */
  link: LobbyLink<Guest> | undefined;
  company = NO_COMPANY;
  readonly looseBucket: TokenBucket;
  readonly stateBucket: TokenBucket;

  constructor(connection: Connection, nowMs: number) {
    this.connection = connection;
    this.looseBucket = new TokenBucket(LOOSE_RATE, nowMs);
    this.stateBucket = new TokenBucket(STATE_RATE, nowMs);
  }
}
