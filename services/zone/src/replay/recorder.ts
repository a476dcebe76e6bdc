import { ChunkSort, headCodec, keyframeCodec, type ReplayPort, type ReplaySink } from '@fraynet/replay';
import type { Region } from '../region/region.ts';
import type { ZoneParts } from '../zone-parts.ts';
import { gameShapes } from './game-shapes.ts';
import { takeKeyframe } from './keyframe.ts';
import { TickWriter, type TickListener } from './tick-writer.ts';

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
