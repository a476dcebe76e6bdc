// Clients' messages, decoded, so that a replay does not depend on the wire. See row-io.ts for the numbers.
//
//   message   | entity (id) | waited ms + 1 | messages received | count | if any: inputs | claim |
//   inputs    | newest tick - region's tick (signed) | how many are listed | lanes of each, oldest first, against zeros |
//   claim     | 0 for none, or shots + 1 | lag | mid delay | aim | shots |
//   shot      | newest tick - its tick | lag | marks | for each: id, delay |
//
// A message repeats inputs that the region has had. Those are counted, and not listed.
import { InputMessage, MAX_MARKS, MAX_SHOTS, type ViewClaim } from '@fraynet/replication';
import { MalformedError, type EntityId, type GameLayout } from '@fraynet/schema';
import type { Region } from '../region/region.ts';
import { NO_LANES, RowReader, type RowWriter } from './row-io.ts';

export function writeInputs(
  out: RowWriter,
  { layout, time }: Region['state'],
  entity: EntityId,
  { received, count, newestTick, inputs, claim }: InputMessage,
  fromTick: number,
  waitedMs: number,
): void {
  out.id(entity);
  out.whole(waitedMs + 1);
  out.whole(received);
  out.whole(count);
  if (count === 0) return;
  out.signed(newestTick - time.tick);
  out.whole(newestTick + 1 - fromTick);
  for (let tick = fromTick; tick <= newestTick; tick++)
    out.lanes(inputs.lanes, inputs.at(tick), layout.input.laneCount, NO_LANES);
  out.whole(claim ? claim.shots.length + 1 : 0);
  if (!claim) return;
  out.whole(claim.lagMs);
  out.whole(claim.midDelayMs);
  out.whole(claim.aim);
  for (const { tick, lagMs, marks } of claim.shots) {
    for (const number of [newestTick - tick, lagMs, marks.length]) out.whole(number);
    for (const { id, delayMs } of marks) for (const number of [id, delayMs]) out.whole(number);
  }
}

/** Gives a region the messages that were recorded. */
export class InputPlayer {
  readonly #message: InputMessage;

  constructor(layout: GameLayout) {
    this.#message = new InputMessage(layout);
  }

  /** Throws `MalformedError`. */
  play(region: Region, bytes: Uint8Array): void {
    const { layout, sessions, time } = region.state;
    const { laneCount } = layout.input;
    const message = this.#message;
    const { inputs } = message;
    for (const rows = new RowReader(bytes); !rows.isDone;) {
      const entity = rows.id();
      const waitedMs = rows.whole() - 1;
      message.received = rows.whole();
      message.count = rows.whole(inputs.size);
      if (message.count > 0) {
        const newestTick = (message.newestTick = time.tick + rows.signed());
        if (!Number.isSafeInteger(newestTick)) throw new MalformedError(`an input is for tick ${newestTick}`);
        inputs.lanes.fill(0);
        for (let age = rows.whole(message.count) - 1; age >= 0; age--)
          rows.lanes(inputs.lanes, inputs.at(newestTick - age), laneCount);
        message.claim = readClaim(rows, newestTick);
      }
      const seat = sessions.seats.find(entity);
      if (seat !== undefined) region.takeInputs(seat, message, waitedMs);
    }
  }
}

function readClaim(rows: RowReader, newestTick: number): ViewClaim | undefined {
  const shotCount = rows.whole(MAX_SHOTS + 1) - 1;
  if (shotCount < 0) return undefined;
  return {
    lagMs: rows.whole(),
    midDelayMs: rows.whole(),
    aim: rows.whole(),
    shots: Array.from({ length: shotCount }, () => ({
      tick: newestTick - rows.whole(),
      lagMs: rows.whole(),
      marks: Array.from({ length: rows.whole(MAX_MARKS) }, () => ({ id: rows.whole(), delayMs: rows.whole() })),
    })),
  };
}
