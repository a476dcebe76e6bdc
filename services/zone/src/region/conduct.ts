import type { Policy } from '@fraynet/transport';
import { grown } from '@fraynet/world';
import type { Ending } from './ending.ts';
import type { Link } from './rewind/sightline.ts';
import type { SnapshotReader, SnapshotWriter } from './snapshot-io.ts';

// A seat's row:  | round trip | jitter | seconds of lagging | seconds of idling |
const RTT_MS = 0;
const JITTER_MS = 1;
const LAGGING_SECONDS = 2;
const IDLE_SECONDS = 3;
const ROW_LENGTH = 4;

/** What a seat has shown since the last review. */
export const Sign = { heard: 1, measured: 2, active: 4 } as const;

/**
 * Each seat's link as its gateway measures it, and how long it has lagged or idled. A second counts only if word of the
 * player came in it, so an outage on the server's side never does.
 */
export class Conduct {
  /** By seat, as bits of `Sign`. It is replaced when it grows. */
  signs = new Uint8Array(0);
  #rows = new Int32Array(0);

  open(seat: number): void {
    const row = seat * ROW_LENGTH;
    this.#rows = grown(this.#rows, row + ROW_LENGTH).fill(0, row, row + ROW_LENGTH);
    this.signs = grown(this.signs, seat + 1).fill(0, seat, seat + 1);
  }

  noteLink(seat: number, rttMs: number, jitterMs: number): void {
    this.#rows[seat * ROW_LENGTH + RTT_MS] = rttMs;
    this.#rows[seat * ROW_LENGTH + JITTER_MS] = jitterMs;
    this.signs[seat] |= Sign.measured;
  }

  linkOf(seat: number): Link {
    return { rttMs: this.#rows[seat * ROW_LENGTH + RTT_MS], jitterMs: this.#rows[seat * ROW_LENGTH + JITTER_MS] };
  }

  /** Call once a second. Returns how the session ends, if it is to. */
  review(seat: number, policy: Policy): Ending | undefined {
    const { rejectRttMs, lagKickSeconds, idleKick, idleSeconds, idleBanSeconds } = policy;
    const rows = this.#rows;
    const row = seat * ROW_LENGTH;
    const signs = this.signs[seat];
    this.signs[seat] = 0;
    if (signs & Sign.measured) {
      const step = rows[row + RTT_MS] > rejectRttMs ? 1 : -1;
      rows[row + LAGGING_SECONDS] = Math.max(0, rows[row + LAGGING_SECONDS] + step);
    }
    if (signs & Sign.active || idleKick === 0) rows[row + IDLE_SECONDS] = 0;
    else if (signs & Sign.heard) rows[row + IDLE_SECONDS]++;
    if (lagKickSeconds === 0) rows[row + LAGGING_SECONDS] = 0;
    else if (rows[row + LAGGING_SECONDS] >= lagKickSeconds)
      return { reason: 'lagging', detail: `the round trip was over ${rejectRttMs} ms for ${lagKickSeconds} s` };
    if (rows[row + IDLE_SECONDS] < idleSeconds) return undefined;
    return { reason: 'idle', detail: `the player did nothing for ${idleSeconds} s`, banSeconds: idleBanSeconds };
  }

  save(seat: number, out: SnapshotWriter): void {
    out.lanes(this.#rows, seat * ROW_LENGTH, ROW_LENGTH);
    out.varuint(this.signs[seat]);
  }

  load(seat: number, input: SnapshotReader): void {
    input.lanes(this.#rows, seat * ROW_LENGTH, ROW_LENGTH);
    this.signs[seat] = input.varuint();
  }
}
