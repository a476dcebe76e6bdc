import { CellSet, type Resync } from '@fraynet/bus';
import type { EntityId, GameLayout } from '@fraynet/schema';
import type { Watcher } from './watchers.ts';

/** An aoi that is further behind than this gets everything. */
export const HISTORY_SECONDS = 5;
/** For that long after an aoi has missed a state, each repeats this many sends, so further losses need no round trip. */
const REPEATED_SENDS = 3;
/** An aoi asks again until it has what it needs, so it may ask several times for one answer. */
const COMPLETE_EVERY_MS = 100;
/** The `sinceTick` of a state that has everything. */
export const COMPLETE = -1;

/** What one state for one aoi is to hold. */
export interface Selection {
  /** All that has changed after this tick, or `COMPLETE`. */
  readonly sinceTick: number;
  readonly cells: CellSet;
  readonly pins: ReadonlySet<EntityId>;
  /** The cells that the aoi has taken up or let go after that tick. Undefined if it has asked for nothing new. */
  readonly unsettled: CellSet | undefined;
}

/** The stream of one region's states to one aoi: what the aoi has asked for lately, and where its next state begins. */
export class StateFeed {
  readonly #layout: GameLayout;
  /** The ticks of the last few states, oldest first. */
  readonly #sentTicks: number[] = [];
  /** Each change of what the aoi asks for, oldest first, with the tick of the first state that followed it. */
  readonly #changes: { readonly tick: number; readonly from: CellSet; readonly to: CellSet }[] = [];
  #asked: Pick<Watcher, 'cells' | 'pins'>;
  /** The earliest state that a later one can build on. */
  #oldestTick = Infinity;
  #wantedSinceTick = Infinity;
  #wantsComplete = true;
  #completeTick = -Infinity;
  #repeatsUntilTick = -Infinity;

  constructor(layout: GameLayout, watcher: Watcher) {
    this.#layout = layout;
    this.#asked = watcher;
  }

  resync({ haveTick, complete }: Resync): void {
    if (complete || !(haveTick >= this.#oldestTick)) this.#wantsComplete = true;
    else this.#wantedSinceTick = Math.min(this.#wantedSinceTick, haveTick);
  }

  /**
   * Plans the state of `tick`. It calls `repin` with each entity that the aoi has pinned or unpinned since the last,
   * which returns whether that makes a difference to what the aoi is sent.
   */
  next(tick: number, watcher: Watcher, repin: (id: EntityId) => boolean): Selection {
    const { cells, pins } = watcher;
    const last = this.#asked;
    const changes = this.#changes;
    let isChanged = cells !== last.cells;
    if (pins !== last.pins) {
      for (const id of pins) if (!last.pins.has(id) && repin(id)) isChanged = true;
      for (const id of last.pins) if (!pins.has(id) && repin(id)) isChanged = true;
    }
    if (isChanged) changes.push({ tick, from: last.cells, to: cells });
    this.#asked = watcher;

    const sinceTick = this.#takeSinceTick(tick);
    let unsettled: CellSet | undefined;
    for (const change of changes)
      if (change.tick > sinceTick) (unsettled ??= new CellSet()).addDifference(change.from, change.to);
    this.#oldestTick = Math.max(Math.min(this.#oldestTick, tick), tick - HISTORY_SECONDS * this.#layout.tickHz);
    while (changes.length > 0 && changes[0].tick <= this.#oldestTick) changes.shift();
    if (this.#sentTicks.push(tick) > REPEATED_SENDS) this.#sentTicks.shift();
    return { sinceTick, cells, pins, unsettled };
  }

  #takeSinceTick(tick: number): number {
    const { tickMs, tickHz } = this.#layout;
    const sent = this.#sentTicks;
    const wantedTick = this.#wantedSinceTick;
    this.#wantedSinceTick = Infinity;
    if (wantedTick < Infinity) this.#repeatsUntilTick = tick + HISTORY_SECONDS * tickHz;
    if (this.#wantsComplete && (tick - this.#completeTick) * tickMs >= COMPLETE_EVERY_MS) {
      this.#wantsComplete = false;
      this.#completeTick = tick;
      return COMPLETE;
    }
    const repeatedTick = tick < this.#repeatsUntilTick ? Math.max(sent[0], this.#oldestTick) : Infinity;
    return Math.min(wantedTick, repeatedTick, sent[sent.length - 1]);
  }
}
