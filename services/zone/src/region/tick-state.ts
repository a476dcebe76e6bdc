import type { Overflow } from '@fraynet/schema';

/** The steps that take back what an atomic call has done so far. They run in reverse. */
export type Undo = (() => unknown)[];

/** Which tick a region is at, whether it is running it, and the rules for the call of game code that is under way. */
export class TickState {
  tick: number;
  isRunning = false;
  /** Set whenever the game does anything but look. */
  hasActed = false;
  /** Set during an atomic call. Whatever the game can change pushes a step here that changes it back. */
  undo: Undo | undefined;
  /** How many atomic calls have begun, which tells one from the next. */
  atomicCalls = 0;
  /** What a number outside its range does when it is written to a component. */
  overflow: Overflow = 'clamp';
  /**
   * Called whenever the game uses the world, before anything is changed. It throws once the call has run past its limit,
   * so that a stop never lands in the middle of a change.
   */
  noteUse: () => void = () => undefined;

  constructor(tick: number) {
    this.tick = tick;
  }

  /** A change made between ticks would be missing from commits and from what players are sent. */
  checkRunning(): void {
    if (!this.isRunning)
      throw new Error('the world can be changed only while a handler runs; use a task for asynchronous work');
    this.noteUse();
    this.hasActed = true;
  }
}
