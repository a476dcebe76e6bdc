import { NO_WATCHDOG, Strikes, type Watchdog } from '@fraynet/cluster';
import type { Head, Keyframe, RecordedTick, Step } from '@fraynet/replay';
import { InputMessage } from '@fraynet/replication';
import { layoutOf, MalformedError, type GameLayout } from '@fraynet/schema';
import { contentsCodec } from '@fraynet/store';
import type { Counters, Log } from '@fraynet/telemetry';
import { handlersOf, stepsOf, type ServerDefinition } from '@fraynet/world';
import { StoredSchema } from '../patches/stored-schema.ts';
import { Translator } from '../patches/translator.ts';
import type { EntityHandle } from '../region/entities/entities.ts';
import type { RegionState } from '../region/region-state.ts';
import { Region } from '../region/region.ts';
import { parseJson } from '../region/stored/plain-entity.ts';
import { takeNewerSave } from '../storage/upgrade.ts';
import { asOwn, openKeyframe, policyOfJson, sessionOf } from './keyframe.ts';
import { findDifference, Outcomes, type Difference } from './outcome.ts';
import { ledgerOf, playedArrival } from './recorded-arrivals.ts';
import { playGhosts, playInputs } from './recorded-steps.ts';

/** What a replay is played with. The log and the counters get what they would in a zone, such as handlers' errors. */
export interface ReplayContext {
  readonly server: ServerDefinition;
  readonly log: Log;
  readonly counters: Counters;
  /** Without one, a call that was stopped in an endless loop never ends in the replay. */
  readonly watchdog?: Watchdog;
}

const ignore = (): void => undefined;

/** Nothing leaves a replay, and no task is run: its outcome was recorded. */
const NO_OUTPUT = {
  joined: ignore,
  left: ignore,
  offlineSaved: ignore,
  refused: ignore,
  message: ignore,
  event: ignore,
  regionMessage: ignore,
};

/** A region that runs again from a keyframe. Its methods throw if what they are given does not fit it. */
export class Rerun {
  readonly state: RegionState;
  /** The first difference from the recording. After it, the region is not checked. */
  difference: Difference | undefined;
  readonly #head: Head;
  readonly #region: Region;
  readonly #outcomes: Outcomes;
  readonly #message: InputMessage;
  /** Version 1 recorded a handoff from another build as it came. */
  readonly #translator: Translator | undefined;

  constructor(context: ReplayContext, head: Head, keyframe: Keyframe, version: number) {
    const { server, log, counters, watchdog = NO_WATCHDOG } = context;
    const layout = layoutOf(server.game);
    this.#head = head;
    // Version 1 left the epoch out of the eras that its recorded restarts name.
    this.state = openKeyframe(layout, version === 1 ? { ...head, epoch: 0 } : head, keyframe);
    const output = { ...NO_OUTPUT, log, counters, watchdog, strikes: new Strikes() };
    this.#region = new Region(this.state, handlersOf(server), output);
    // What version 1 recorded waited for no commit.
    if (version === 1) this.state.storedTick = Infinity;
    this.#translator = version === 1 ? plainTranslator(layout) : undefined;
    this.#outcomes = new Outcomes(this.state);
    this.#message = new InputMessage(layout);
  }

  play(recorded: RecordedTick): void {
    const { state } = this;
    if (!Number.isSafeInteger(recorded.tick) || recorded.tick <= state.tick)
      throw new MalformedError(`tick ${recorded.tick} follows tick ${state.tick}`);
    this.#region.calls.script = recorded;
    for (const step of recorded.steps) this.#take(step);
    for (const { entity, verified } of recorded.arrivals) {
      const session = verified?.ledger ? state.sessions.byEntity.get(entity) : undefined;
      if (!verified || !session) continue;
      const { components, ledger, pending } = verified;
      takeNewerSave(state, session, { components: parseJson(components) ?? null, ledger: ledgerOf(ledger), pending });
    }
    this.#region.tick(recorded.tick, recorded.arrivals.filter(({ verified }) => !verified).map(playedArrival));
    state.takeDespawned();
    const outcome = this.#outcomes.take();
    this.difference ??= findDifference(state, recorded, outcome);
  }

  #take({ inputRows, ghosts, parcel, handoff, reconnect, forget, policy }: Step): void {
    const { state } = this;
    const region = this.#region;
    if (inputRows) {
      playInputs(region, inputRows, this.#message);
    } else if (ghosts) {
      playGhosts(state, ghosts);
    } else if (parcel) {
      const contents = asOwn(state.layout, this.#head, contentsCodec.decode(parcel.contents));
      const own = { contents: contentsCodec.encode(contents), isStale: parcel.isStale };
      region.adopt(this.#translator?.handoff(own, { isLenient: true }).handoff ?? own);
    } else if (handoff) {
      const leaving = handoff.entities.map((id) => this.#own(id));
      region.handOff(handoff.region, leaving);
    } else if (reconnect) {
      region.reconnect(sessionOf(state, reconnect.entity), reconnect.generation);
    } else if (forget) {
      for (const id of forget.departed) state.departures.noteReturn(id);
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

/** A translator that matches names, and knows no migrations. */
function plainTranslator(layout: GameLayout): Translator {
  const schema = StoredSchema.of(layout, stepsOf());
  const history = { last: 0, steps: [] };
  return new Translator(layout, { schema, history: () => history, onCarried: ignore });
}
