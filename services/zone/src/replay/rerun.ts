import type { Counters, Log } from '@fraynet/platform/ports';
import { contentsCodec } from '@fraynet/proto';
import type { Head, Keyframe, RecordedTick, Step } from '@fraynet/proto/replay';
import { layoutOf, MalformedError } from '@fraynet/schema';
import { handlersOf, type ServerDefinition } from '@fraynet/world';
import type { EntityHandle } from '../region/entities.ts';
import type { RegionOutput } from '../region/region-output.ts';
import type { RegionState } from '../region/region-state.ts';
import { Region } from '../region/region.ts';
import { findDifference, type Difference } from './difference.ts';
import { playGhosts } from './ghost-rows.ts';
import { InputPlayer } from './input-rows.ts';
import { asOwn, openKeyframe, policyOfJson, sessionOf } from './keyframe.ts';
import { Outcomes } from './outcome.ts';
import { playedArrival } from './recorded-arrivals.ts';

/** What a replay is played with. The log and the counters get what they would in a zone, such as handlers' errors. */
export interface ReplayContext {
  readonly server: ServerDefinition;
  readonly log: Log;
  readonly counters: Counters;
}

const ignore = (): void => undefined;

/** Nothing leaves a replay, and no task is run: its outcome was recorded. */
const NO_OUTPUT: Omit<RegionOutput, 'log' | 'counters'> = {
  joined: ignore,
  left: ignore,
  refused: ignore,
  message: ignore,
  event: ignore,
  mail: ignore,
  runTask: ignore,
};

/** A region that runs again from a keyframe. Its methods throw if what they are given does not fit it. */
export class Rerun {
  readonly state: RegionState;
  /** The first. From there on the region is no longer the one that was recorded, and is checked no more. */
  difference: Difference | undefined;
  readonly #head: Head;
  readonly #region: Region;
  readonly #outcomes: Outcomes;
  readonly #inputs: InputPlayer;

  constructor({ server, log, counters }: ReplayContext, head: Head, keyframe: Keyframe) {
    const layout = layoutOf(server.game);
    this.#head = head;
    this.state = openKeyframe(layout, head, keyframe);
    this.#region = new Region(this.state, handlersOf(server), { ...NO_OUTPUT, log, counters });
    this.state.witness = this.#outcomes = new Outcomes(this.state);
    this.#inputs = new InputPlayer(layout);
  }

  play(recorded: RecordedTick): void {
    const { state } = this;
    if (!Number.isSafeInteger(recorded.tick) || recorded.tick <= state.time.tick)
      throw new MalformedError(`tick ${recorded.tick} follows tick ${state.time.tick}`);
    for (const step of recorded.steps) this.#take(step);
    this.#region.tick(recorded.tick, recorded.arrivals.map(playedArrival));
    state.entities.despawned.length = 0;
    const outcome = this.#outcomes.take();
    this.difference ??= findDifference(state, recorded, outcome);
  }

  #take({ inputRows, ghosts, parcel, handoff, reconnect, forget, policy }: Step): void {
    const { state } = this;
    const region = this.#region;
    if (inputRows) {
      this.#inputs.play(region, inputRows);
    } else if (ghosts) {
      playGhosts(state, ghosts);
    } else if (parcel) {
      const contents = asOwn(state.layout, this.#head, contentsCodec.decode(parcel.contents));
      region.adopt({ contents: contentsCodec.encode(contents), isStale: parcel.isStale });
    } else if (handoff) {
      region.handOff(
        handoff.region,
        handoff.entities.map((id) => this.#own(id)),
      );
      // Nothing is ever sent again, so the frozen copy can go.
      state.departures.confirm(handoff.region, Infinity);
    } else if (reconnect) {
      region.reconnect(sessionOf(state, reconnect.entity), reconnect.generation);
    } else if (forget) {
      state.arrivals.forgetBefore(forget.arrivedBeforeTick);
      state.departures.forget(forget.departed);
    } else if (policy) {
      region.setPolicy(policyOfJson(policy));
    }
  }

  #own(id: number): EntityHandle {
    const entity = this.state.entities.owned(id);
    if (entity) return entity;
    throw new MalformedError(`entity ${id} is handed off, and is not there`);
  }
}
