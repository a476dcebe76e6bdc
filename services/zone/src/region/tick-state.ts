// What every part of a region must know of the call of game code that is under way.
import type { Overflow } from '@fraynet/schema';

/** What a game can do that no component shows at once. Replays hold these numbers, so they never change. */
export const Act = { timer: 0, cancel: 1, event: 2, effect: 3, task: 4, reply: 5 } as const;
export type Act = (typeof Act)[keyof typeof Act];

/** A call of the world was refused because a queue is full. It may succeed later. */
export class BacklogError extends RangeError {}

/** The steps that take back what an atomic call has done so far. They run in reverse. */
export type Undo = (() => unknown)[];

export class TickState {
  tick = 0;
  /** Whether the game may change the world. */
  isRunning = false;
  /** Set whenever the game does anything but look. */
  hasActed = false;
  /** Set during an atomic call. Whatever the game can change pushes a step here that changes it back. */
  undo: Undo | undefined;
  /** How many atomic calls have begun, which tells one from the next. */
  atomicCalls = 0;
  /** What a number outside its range does when it is written to a component. */
  overflow: Overflow = 'clamp';
  /** What watches the calls of the game, once the region runs. */
  calls: { noteUse(): void } | undefined;

  /**
   * Call whenever the game uses the world, before anything is changed. It throws once the call has run past its limit,
   * so that a stop never lands in the middle of a change.
   */
  noteUse(): void {
    this.calls?.noteUse();
  }

  /** A change made between ticks would be missing from commits and from what players are sent. */
  checkRunning(): void {
    if (!this.isRunning)
      throw new Error('the world can be changed only while a handler runs; use a task for asynchronous work');
    this.noteUse();
    this.hasActed = true;
  }
}
