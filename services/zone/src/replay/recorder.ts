import type { Handoff } from '@fraynet/bus';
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
import type { Policy } from '@fraynet/transport';
import type { GhostNews } from '../region/borders/ghosts.ts';
import type { Arrival, Recording, Stops } from '../region/ports.ts';
import type { RegionState } from '../region/region-state.ts';
import type { Region } from '../region/region.ts';
import type { ZoneParts } from '../zone-parts.ts';
import { gameShapes, takeKeyframe } from './keyframe.ts';
import { Outcomes } from './outcome.ts';
import { recordedArrival } from './recorded-arrivals.ts';
import { writeGhost, writeInputs } from './recorded-steps.ts';

/** The most that a seek has to simulate. */
const KEYFRAME_SECONDS = 10;
/** What a crash loses, besides what waits for the disk. Shorter chunks deflate less well. */
const CHUNK_SECONDS = 0.25;
/** A gap lasts this long, so that a disk which stays full costs a keyframe and a log line only now and then. */
const RETRY_SECONDS = 5;

/** Records one tenure of a region, as files that each begin with a keyframe and have no gap inside. */
export class Recorder implements TickListener {
  readonly #zone: ZoneParts;
  readonly #port: ReplayPort;
  readonly #region: Region;
  /** Undefined in a gap. */
  #sink: ReplaySink | undefined;
  #ticks: Uint8Array[] = [];
  #lastTick = 0;
  #keyframeTick = 0;
  #retryTick = Infinity;

  /** Between ticks only. */
  constructor(zone: ZoneParts, port: ReplayPort, region: Region) {
    this.#zone = zone;
    this.#port = port;
    this.#region = region;
    this.#begin();
  }

  /** Call after each tick. */
  update(): void {
    const problem = this.#sink?.problem;
    if (problem !== undefined) this.onSpoiled(problem);
    if (this.#sink) return;
    this.#zone.counters.drop('replay-tick');
    if (this.#region.state.time.tick >= this.#retryTick) this.#begin();
  }

  stop(): void {
    this.#closeFile();
    this.#region.recording = this.#region.state.witness = undefined;
    this.#retryTick = Infinity;
  }

  onTick(bytes: Uint8Array): void {
    const { time, layout } = this.#region.state;
    this.#lastTick = time.tick;
    if (this.#ticks.push(bytes) >= CHUNK_SECONDS * layout.tickHz) this.#flush();
    if (time.tick < this.#keyframeTick) return;
    this.#flush();
    if (this.#sink?.isFull) this.#openFile(true);
    this.#writeKeyframe();
  }

  onSpoiled(reason: string): void {
    const { time, layout, region } = this.#region.state;
    if (!this.#sink) return;
    this.stop();
    this.#retryTick = time.tick + RETRY_SECONDS * layout.tickHz;
    this.#zone.counters.add('replay_gaps');
    this.#zone.log.warn({ region, tick: time.tick, reason }, `a replay has a gap, and goes on in ${RETRY_SECONDS} s`);
  }

  #begin(): void {
    const { state } = this.#region;
    this.#lastTick = state.time.tick;
    try {
      this.#openFile(false);
      this.#writeKeyframe();
      const writer = new TickWriter(state, this);
      this.#region.recording = writer;
      state.witness = writer.outcomes;
    } catch (error) {
      this.onSpoiled(`a keyframe could not be taken: ${String(error)}`);
    }
  }

  #openFile(continues: boolean): void {
    const { region, epoch, layout } = this.#region.state;
    const { id: zone } = this.#zone;
    this.#closeFile();
    this.#sink = this.#port.open(`region-${region}-epoch-${epoch}-tick-${this.#lastTick}-${zone}`);
    const game = { game: JSON.stringify(gameShapes(layout)), schemaHash: layout.hash };
    this.#write(
      ChunkSort.head,
      headCodec.encode({ region, epoch, zone, unixMs: this.#zone.unixMs(), ...game, continues }),
    );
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

/** Reached only by a region that goes on hearing from others and does not tick. */
const MAX_WAITING_BYTES = 64 * 1024 * 1024;
const STEP_OVERHEAD_BYTES = 256;

export interface TickListener {
  /** `bytes` are a `Ticks` that holds the tick which has just run. */
  onTick(bytes: Uint8Array): void;
  /** No later tick is of use. */
  onSpoiled(why: string): void;
}

/** Gathers what enters a region, and encodes it with each tick's outcome. */
export class TickWriter implements Recording {
  readonly outcomes: Outcomes;
  readonly #state: RegionState;
  readonly #listener: TickListener;
  readonly #inputRows = new RowWriter();
  readonly #ghostRows = new RowWriter();
  readonly #ghostBefore: Int32Array;
  #steps: Step[] = [];
  #stepBytes = 0;
  #arrivals: RecordedArrival[] = [];

  constructor(state: RegionState, listener: TickListener) {
    this.#state = state;
    this.#listener = listener;
    this.outcomes = new Outcomes(state);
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

  ghosts({ from, tick, players, despawned }: GhostNews): void {
    const rows = this.#ghostRows.take();
    const recorded = players.map(({ entity, account, loginEpoch }) => ({ entity, account, stay: loginEpoch }));
    this.#add({ ghosts: { from, tick, rows, players: recorded, despawned } }, rows.length);
  }

  adopted({ contents, isStale }: Handoff): void {
    this.#add({ parcel: { contents: new Uint8Array(contents), isStale } }, contents.length);
  }

  handoff(region: number, entities: readonly EntityId[]): void {
    this.#add({ handoff: { region, entities: [...entities] } });
  }

  reconnect(entity: EntityId, generation: number): void {
    this.#add({ reconnect: { entity, generation } });
  }

  policy(policy: Policy): void {
    this.#add({ policy: JSON.stringify(policy) });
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
      this.#listener.onTick(ticksCodec.encode({ ticks: [{ ...tick, ...this.outcomes.take() }] }));
    });
  }

  spoil(why: string): void {
    this.#listener.onSpoiled(why);
  }

  /** A fault of the recording must cost no more than the recording. */
  #guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.spoil(`a tick could not be encoded: ${String(error)}`);
    }
  }

  #add(step: Step, bytes = 0): void {
    this.#endInputs();
    this.#push(step, bytes);
  }

  #endInputs(): void {
    const { length } = this.#inputRows;
    if (length > 0) this.#push({ inputRows: this.#inputRows.take() }, length);
  }

  #push(step: Step, bytes: number): void {
    this.#steps.push(step);
    this.#stepBytes += STEP_OVERHEAD_BYTES + bytes;
    if (this.#stepBytes > MAX_WAITING_BYTES) this.spoil(`over ${MAX_WAITING_BYTES} bytes came between two ticks`);
  }
}
