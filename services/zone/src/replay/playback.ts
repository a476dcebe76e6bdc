// Plays replay files: seeks to a keyframe, runs the ticks after it, and verifies whole files against their checksums.
import { NO_WATCHDOG, Strikes, type Watchdog } from '@fraynet/cluster';
import {
  ChunkSort,
  keyframeCodec,
  ReplayError,
  ticksCodec,
  type Head,
  type Keyframe,
  type RecordedTick,
  type ReplayFile,
  type Step,
} from '@fraynet/replay';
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
import { asOwn, openKeyframe, policyOfJson, sessionOf, unlikeParts } from './keyframe.ts';
import { findDifference, Outcomes, type Difference } from './outcome.ts';
import { ledgerOf, playedArrival, playGhosts, playInputs } from './recorded-inputs.ts';

const MAX_NAMED_PARTS = 4;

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
class Rerun {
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

/** The file's head. Throws `ReplayError` unless the game can play it. */
export function checkGame(file: ReplayFile, { server }: Pick<ReplayContext, 'server'>): Head {
  if (!file.head) throw new ReplayError('is cut short before its first keyframe');
  if (file.head.room)
    throw new ReplayError('is of a rollback room, which has no map to watch; verify it without --watch');
  const parts = unlikeParts(layoutOf(server.game), file.head.game);
  if (parts.length === 0) return file.head;
  const more = parts.length > MAX_NAMED_PARTS ? ` and ${parts.length - MAX_NAMED_PARTS} more` : '';
  throw new ReplayError(
    `is of another game, which differs in ${parts.slice(0, MAX_NAMED_PARTS).join(', ')}${more}; ` +
      'give --game the version that recorded it',
  );
}

/** A place in a file, and the region as it was there. Its methods throw `ReplayError`. */
export class Playhead {
  readonly file: ReplayFile;
  readonly rerun: Rerun;
  #nextChunk: number;
  /** What is left of the present chunk, last first. */
  #ticks: RecordedTick[] = [];

  private constructor(file: ReplayFile, rerun: Rerun, nextChunk: number) {
    this.file = file;
    this.rerun = rerun;
    this.#nextChunk = nextChunk;
  }

  /** Starts from the last keyframe that is not after `tick`, or else from the first. */
  static before(file: ReplayFile, tick: number, context: ReplayContext): Playhead {
    const head = checkGame(file, context);
    const index = keyframeBefore(file, tick);
    const entry = file.chunks[index];
    const rerun = atTick(entry.tick, () => new Rerun(context, head, file.decode(entry, keyframeCodec), file.version));
    return new Playhead(file, rerun, index + 1);
  }

  get tick(): number {
    return this.rerun.state.tick;
  }

  /** A playhead that runs the same region on through `next`. Undefined unless `next` continues this file. */
  into(next: ReplayFile): Playhead | undefined {
    const [was, { head }] = [this.file.head, next];
    const isSame = head?.zone === was?.zone && head?.region === was?.region && head?.epoch === was?.epoch;
    return head?.continues && isSame && next.firstTick === this.tick ? new Playhead(next, this.rerun, 0) : undefined;
  }

  /** Plays the next tick, unless that is after `lastTick` or there is none. Returns whether it has. */
  step(lastTick = Infinity): boolean {
    const recorded = this.#peek();
    if (!recorded || recorded.tick > lastTick) return false;
    this.#ticks.pop();
    atTick(recorded.tick, () => this.rerun.play(recorded));
    return true;
  }

  #peek(): RecordedTick | undefined {
    const { file } = this;
    while (this.#ticks.length === 0 && this.#nextChunk < file.chunks.length) {
      const entry = file.chunks[this.#nextChunk];
      if (entry.sort === ChunkSort.ticks) this.#ticks = file.decode(entry, ticksCodec).ticks.reverse();
      // The region runs on as it is. The keyframe is read only to find any damage.
      else if (entry.sort === ChunkSort.keyframe) file.decode(entry, keyframeCodec);
      this.#nextChunk++;
    }
    return this.#ticks.at(-1);
  }
}

/** The index in `chunks` of the last keyframe that is not after `tick`, or else of the first. */
export function keyframeBefore({ chunks }: ReplayFile, tick: number): number {
  const index = chunks.findLastIndex((chunk) => chunk.sort === ChunkSort.keyframe && chunk.tick <= tick);
  return Math.max(0, index);
}

/** A chunk whose checksum is right can still hold nonsense, and the region may throw anything at that. */
function atTick<Result>(tick: number, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof ReplayError) throw cause;
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new ReplayError(`cannot be played at tick ${tick}: ${reason}`, { cause });
  }
}

export interface Verdict {
  readonly file: ReplayFile;
  /** How many ticks matched their checksums. */
  ticks: number;
  /** Whether the region ran on from the file before, and did not start from this one's keyframe. */
  ranOn: boolean;
  difference?: Difference;
  /** Why it could not be played, or not to its end. It reads on from the file's name, as in "is damaged". */
  problem?: string;
}

/** Sorts files by region, and then in the order of recording. */
export function inOrder(files: readonly ReplayFile[]): ReplayFile[] {
  const keysOf = ({ head, firstTick }: ReplayFile): number[] => [head?.region ?? 0, head?.epoch ?? 0, firstTick];
  return files.toSorted((a, b) => {
    const keys = keysOf(b);
    return keysOf(a).reduce((order, key, i) => (order === 0 ? key - keys[i] : order), 0);
  });
}

/** Plays each file up to its first difference. It yields each tick's verdict so far, and returns them all. */
export function* verify(files: readonly ReplayFile[], context: ReplayContext): Generator<Verdict, Verdict[]> {
  const verdicts: Verdict[] = [];
  let last: Playhead | undefined;
  for (const file of inOrder(files)) {
    const verdict: Verdict = { file, ticks: 0, ranOn: false };
    verdicts.push(verdict);
    const onward = last?.into(file);
    last = undefined;
    if (!file.head) continue;
    try {
      const playhead = onward ?? Playhead.before(file, -Infinity, context);
      verdict.ranOn = onward !== undefined;
      while (playhead.step() && !playhead.rerun.difference) {
        verdict.ticks++;
        yield verdict;
      }
      verdict.difference = playhead.rerun.difference;
      if (verdict.difference) continue;
      if (file.damage) throw file.damage;
      last = playhead;
    } catch (error) {
      if (!(error instanceof ReplayError)) throw error;
      verdict.problem = error.message;
    }
  }
  return verdicts;
}
