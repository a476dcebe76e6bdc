// Records a region as replay files. A file has a head, a keyframe, and then each tick's inputs and outcome, with a
// keyframe now and then to seek by. A fault ends the file and leaves a gap; it never harms the region.
import {
  ChunkSort,
  headCodec,
  keyframeCodec,
  RowWriter,
  ticksCodec,
  type RecordedArrival,
  type ReplayPort,
  type ReplaySink,
  type Step,
} from '@fraynet/replay';
import type { InputMessage } from '@fraynet/replication';
import type { EntityId } from '@fraynet/schema';
import type { Counters, Log } from '@fraynet/telemetry';
import type { GhostNews } from '../region/borders/ghosts.ts';
import type { Stops } from '../region/game/game-calls.ts';
import type { Arrival, Recording } from '../region/ports.ts';
import type { RegionState } from '../region/region-state.ts';
import type { Region } from '../region/region.ts';
import { gameShapes, takeKeyframe } from './keyframe.ts';
import { Outcomes } from './outcome.ts';
import { recordedArrival, writeGhost, writeInputs } from './recorded-inputs.ts';

/** The most that a seek has to simulate. */
const KEYFRAME_SECONDS = 10;
/** What a crash loses, besides what waits for the disk. Shorter chunks deflate less well. */
const CHUNK_SECONDS = 0.25;
/** A gap lasts this long, so that a disk which stays full costs a keyframe and a log line only now and then. */
const RETRY_SECONDS = 5;
/** The most that may come between two ticks. Only a region that has stopped ticking reaches this. */
const MAX_WAITING_BYTES = 64 * 1024 * 1024;
const STEP_OVERHEAD_BYTES = 256;

interface RecordingZone {
  readonly id: string;
  readonly log: Log;
  readonly counters: Counters;
  unixMs(): number;
}

/** Records a region for as long as one zone holds its lease. */
export class Recorder {
  readonly #zone: RecordingZone;
  readonly #port: ReplayPort;
  readonly #region: Pick<Region, 'state' | 'recording'>;
  /** Undefined in a gap. */
  #sink: ReplaySink | undefined;
  #ticks: Uint8Array[] = [];
  #lastTick = 0;
  #keyframeTick = 0;
  #retryTick = Infinity;

  /** Call between ticks. */
  constructor(zone: RecordingZone, port: ReplayPort, region: Region) {
    this.#zone = zone;
    this.#port = port;
    this.#region = region;
    this.#begin();
  }

  /** Call after each tick. */
  update(): void {
    const problem = this.#sink?.problem;
    if (problem !== undefined) this.spoil(problem);
    if (this.#sink) return;
    this.#zone.counters.drop('replay-tick');
    if (this.#region.state.tick >= this.#retryTick) this.#begin();
  }

  stop(): void {
    this.#closeFile();
    this.#region.recording = this.#region.state.onAct = undefined;
    this.#retryTick = Infinity;
  }

  /** `bytes` are a `Ticks` message that holds the tick which has just run. */
  addTick(bytes: Uint8Array): void {
    const { tick, layout } = this.#region.state;
    this.#lastTick = tick;
    if (this.#ticks.push(bytes) >= CHUNK_SECONDS * layout.tickHz) this.#flush();
    if (tick < this.#keyframeTick) return;
    this.#flush();
    if (this.#sink?.isFull) this.#openFile(true);
    this.#writeKeyframe();
  }

  /** Ends the file, since no later tick could be played from it, and begins a gap. */
  spoil(reason: string): void {
    const { tick, layout, region } = this.#region.state;
    if (!this.#sink) return;
    this.stop();
    this.#retryTick = tick + RETRY_SECONDS * layout.tickHz;
    this.#zone.counters.add('replay_gaps');
    this.#zone.log.warn({ region, tick, reason }, `a replay has a gap, and goes on in ${RETRY_SECONDS} s`);
  }

  #begin(): void {
    this.#lastTick = this.#region.state.tick;
    try {
      this.#openFile(false);
      this.#writeKeyframe();
      this.#region.recording = new TickWriter(this.#region.state, this);
    } catch (error) {
      this.spoil(`a keyframe could not be taken: ${String(error)}`);
    }
  }

  #openFile(continues: boolean): void {
    const { region, epoch, layout } = this.#region.state;
    const { id: zone } = this.#zone;
    this.#closeFile();
    this.#sink = this.#port.open(`region-${region}-epoch-${epoch}-tick-${this.#lastTick}-${zone}`);
    const game = JSON.stringify(gameShapes(layout));
    const head = { region, epoch, zone, unixMs: this.#zone.unixMs(), game, schemaHash: layout.hash, continues };
    this.#write(ChunkSort.head, headCodec.encode(head));
  }

  #closeFile(): void {
    this.#flush();
    this.#write(ChunkSort.end, new Uint8Array(0));
    this.#sink?.close();
    this.#sink = undefined;
  }

  #writeKeyframe(): void {
    const { state } = this.#region;
    const everyTicks = KEYFRAME_SECONDS * state.layout.tickHz;
    // Each region has its own part of the period, so that a zone does not copy them all in one tick.
    const phase = Math.floor((state.region / state.layout.regions.count) * everyTicks);
    this.#keyframeTick = (Math.floor((this.#lastTick - phase) / everyTicks) + 1) * everyTicks + phase;
    this.#write(ChunkSort.keyframe, keyframeCodec.encode(takeKeyframe(state)));
  }

  #flush(): void {
    if (this.#ticks.length > 0) this.#write(ChunkSort.ticks, Buffer.concat(this.#ticks));
    this.#ticks = [];
  }

  #write(sort: number, bytes: Uint8Array): void {
    this.#sink?.write({ sort, tick: this.#lastTick, bytes });
  }
}

/** Gathers what enters a region, and encodes it with each tick's outcome. */
class TickWriter implements Recording {
  readonly #state: RegionState;
  readonly #recorder: Recorder;
  readonly #outcomes: Outcomes;
  readonly #inputRows = new RowWriter();
  readonly #ghostRows = new RowWriter();
  readonly #ghostBefore: Int32Array;
  #steps: Step[] = [];
  #stepBytes = 0;
  #arrivals: RecordedArrival[] = [];

  constructor(state: RegionState, recorder: Recorder) {
    this.#state = state;
    this.#recorder = recorder;
    this.#outcomes = new Outcomes(state);
    this.#ghostBefore = new Int32Array(Math.max(...state.layout.kinds.list.map(({ struct }) => struct.laneCount)));
  }

  inputs(entity: EntityId, message: InputMessage, fromTick: number, waitedMs: number): void {
    writeInputs(this.#inputRows, this.#state, entity, message, fromTick, waitedMs);
    if (this.#inputRows.length > MAX_WAITING_BYTES) this.#endInputs();
  }

  beforeGhost(slot: number): void {
    const { store } = this.#state.entities;
    const lanes = store.lanesAt(slot);
    const base = store.bases[slot];
    for (let i = store.kindAt(slot).struct.laneCount - 1; i >= 0; i--) this.#ghostBefore[i] = lanes[base + i];
  }

  afterGhost(slot: number): void {
    writeGhost(this.#ghostRows, this.#state.entities.store, slot, this.#ghostBefore);
  }

  ghosts({ from, tick, players: logins, despawned }: GhostNews): void {
    const players = logins.map(({ entity, account, loginEpoch }) => ({ entity, account, stay: loginEpoch }));
    this.step({ ghosts: { from, tick, rows: this.#ghostRows.take(), players, despawned } });
  }

  step(step: Step): void {
    this.#endInputs();
    this.#steps.push(step);
    this.#stepBytes +=
      STEP_OVERHEAD_BYTES + ((step.inputRows ?? step.ghosts?.rows ?? step.parcel?.contents)?.length ?? 0);
    if (this.#stepBytes > MAX_WAITING_BYTES) this.spoil(`over ${MAX_WAITING_BYTES} bytes came between two ticks`);
  }

  beforeTick(arrivals: readonly Arrival[]): void {
    this.#guard(() => {
      this.#endInputs();
      this.#arrivals = arrivals.map((arrival) => recordedArrival(arrival, this.#state.tasks));
    });
  }

  afterTick(stops: Stops): void {
    this.#guard(() => {
      const tick = { tick: this.#state.time.tick, steps: this.#steps, arrivals: this.#arrivals, ...stops };
      this.#steps = [];
      this.#stepBytes = 0;
      this.#recorder.addTick(ticksCodec.encode({ ticks: [{ ...tick, ...this.#outcomes.take() }] }));
    });
  }

  spoil(why: string): void {
    this.#recorder.spoil(why);
  }

  /** A fault of the recording must cost no more than the recording. */
  #guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.spoil(`a tick could not be encoded: ${String(error)}`);
    }
  }

  /** The inputs that have come in a row make one step. */
  #endInputs(): void {
    if (this.#inputRows.length > 0) this.step({ inputRows: this.#inputRows.take() });
  }
}
