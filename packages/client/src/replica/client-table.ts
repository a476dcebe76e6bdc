import type { GameLayout } from '@fraynet/schema';
import { InputClocks, Timelines, type TimelineOptions } from './clocks.ts';
import { OwnInputs } from './own-inputs.ts';
import { Scratch } from './scratch.ts';

/** The moment that is drawn jumps, and does not slew, when it is this far off. */
const SNAP_DRAWN_MS = 250;
const ARRIVALS: TimelineOptions = {
  windowSeconds: 2,
  worst: 'highest',
  snapAheadMs: SNAP_DRAWN_MS,
  snapBackMs: SNAP_DRAWN_MS,
};

/**
 * The numbers that clients use on every tick, with a slot for each client. A game's client has a table of one slot to
 * itself. The clients of a load test share one, so that going through them reads a few arrays in order, and not
 * thousands of scattered objects.
 */
export class ClientTable {
  readonly layout: GameLayout;
  readonly slots: number;
  readonly scratch: Scratch;
  /** The newest own state of each slot's player, which starts at `baseOf(slot)`. */
  readonly ownLanes: Int32Array;
  readonly inputs: OwnInputs;
  readonly clocks: InputClocks;
  /** When states arrive, which says what moment to draw. */
  readonly arrivals: Timelines;

  constructor(layout: GameLayout, slots: number) {
    this.layout = layout;
    this.slots = slots;
    this.scratch = Scratch.of(layout);
    this.ownLanes = new Int32Array(slots * layout.player.sentLanes);
    this.inputs = new OwnInputs(layout, slots);
    this.clocks = new InputClocks(layout, this.inputs.ring.size, slots);
    this.arrivals = new Timelines(layout, ARRIVALS, slots);
  }

  baseOf(slot: number): number {
    return slot * this.layout.player.sentLanes;
  }
}

/** A slot serves one client at a time. Once another has joined in it, the last must no longer be used. */
export interface ClientPlace {
  readonly table: ClientTable;
  readonly slot: number;
}
