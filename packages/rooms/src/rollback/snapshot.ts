// A confirmed state, for a late joiner or as a keyframe, in bits:
//
//   | seed (32) | tick (varuint) | the frame's first 6 lanes (32 each) | the game's state |
import { BitReader, BitWriter, Detail, MalformedError } from '@fraynet/schema';
import { Frame, STATE_AT } from './frame.ts';
import { MAX_TICK } from './limits.ts';
import type { RollbackLayout } from './rollback-layout.ts';

export interface Snapshot {
  readonly seed: number;
  readonly frame: Frame;
}

export function readWholeTick(input: BitReader): number {
  const tick = input.varuint();
  if (tick > MAX_TICK) throw new MalformedError(`tick ${tick} is over the limit of ${MAX_TICK}`);
  return tick;
}

export function encodeSnapshot(layout: RollbackLayout, { seed, frame }: Snapshot): Uint8Array {
  const out = new BitWriter();
  out.bits(seed, 32);
  out.varuint(frame.tick);
  for (let i = 0; i < STATE_AT; i++) out.bits(frame.lanes[i], 32);
  layout.state.write(out, frame.lanes, STATE_AT, Detail.owner);
  return out.toBytes();
}

/** Throws `MalformedError`. */
export function decodeSnapshot(layout: RollbackLayout, bytes: Uint8Array): Snapshot {
  const input = new BitReader().reset(bytes);
  const seed = input.bits(32);
  const frame = new Frame(layout);
  frame.tick = readWholeTick(input);
  for (let i = 0; i < STATE_AT; i++) frame.lanes[i] = input.bits(32);
  if (frame.finishTick < 0 || frame.finishTick > frame.tick)
    throw new MalformedError(`the state of tick ${frame.tick} cannot have finished at ${frame.finishTick}`);
  layout.state.read(input, frame.lanes, STATE_AT, Detail.owner);
  input.end();
  return { seed, frame };
}
