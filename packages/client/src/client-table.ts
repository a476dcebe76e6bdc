import type { GameLayout } from '@fraynet/schema';
import { InputClocks } from './input-clocks.ts';
import { OwnInputs } from './own-inputs.ts';
import { OwnStates } from './own-states.ts';
import { Scratch } from './scratch.ts';
import { Timelines, type TimelineOptions } from './timelines.ts';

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
  readonly states: OwnStates;
  readonly inputs: OwnInputs;
  readonly clocks: InputClocks;
  /** When states arrive, which says what moment to draw. */
  readonly arrivals: Timelines;

  constructor(layout: GameLayout, slots: number) {
    this.layout = layout;
    this.slots = slots;
    this.scratch = Scratch.of(layout);
    this.states = new OwnStates(layout, slots);
    this.inputs = new OwnInputs(layout, slots);
    this.clocks = new InputClocks(layout, this.inputs.ring.size, slots);
    this.arrivals = new Timelines(layout, ARRIVALS, slots);
  }
}

/** A slot serves one client at a time. Once another has joined in it, the last must no longer be used. */
export interface ClientPlace {
  readonly table: ClientTable;
  readonly slot: number;
}
