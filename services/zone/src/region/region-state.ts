import { digest, MalformedError, type GameLayout } from '@fraynet/schema';
import { Random, SpatialQueries } from '@fraynet/world';
import { Entities } from './entities.ts';
import { Sessions } from './sessions.ts';
import { SnapshotReader, SnapshotWriter } from './snapshot-io.ts';
import { Tasks } from './tasks.ts';
import { TickState } from './tick-state.ts';
import { Timers } from './timers.ts';

const SNAPSHOT_VERSION = 1;

/** How a new region begins. */
export interface Beginning {
  readonly region: number;
  /** The tick before its first. */
  readonly tick: number;
  readonly seed: number;
  /** Default 1. */
  readonly firstSerial?: number;
}

/** Unlike the hash that clients check, this covers what only the server knows. */
function storageHash(layout: GameLayout): string {
  const payloads = [layout.timers, layout.tasks].map(({ list }) =>
    list.map(({ name, payload }) => [name, payload.field?.describe()]),
  );
  return digest([layout.hash, layout.kinds.list.map(({ struct }) => struct.describe()), payloads]);
}

/** All that a region's future depends on, apart from the game's code and what has yet to arrive. */
export class RegionState {
  readonly layout: GameLayout;
  readonly region: number;
  readonly time: TickState;
  readonly random: Random;
  readonly entities: Entities;
  readonly queries: SpatialQueries;
  readonly sessions: Sessions;
  readonly timers = new Timers();
  readonly tasks: Tasks;
  /** Whether the game's `onStart` has run. */
  hasStarted = false;
  /** The tick by which the copies of earlier reliable events will have left; see `Post`. */
  fanOutClearTick = 0;

  constructor(layout: GameLayout, { region, tick, seed, firstSerial = 1 }: Beginning) {
    this.layout = layout;
    this.region = region;
    this.time = new TickState(tick);
    this.random = new Random(seed);
    this.entities = new Entities(layout, region, this.time, firstSerial);
    this.queries = new SpatialQueries(this.entities.store);
    this.sessions = new Sessions(layout, this.time);
    this.tasks = new Tasks(layout);
  }

  /** Throws `MalformedError` for bytes that are not a whole snapshot of this game. */
  static restore(layout: GameLayout, snapshot: Uint8Array): RegionState {
    const input = new SnapshotReader(snapshot);
    const version = input.varuint();
    if (version !== SNAPSHOT_VERSION)
      throw new MalformedError(`the snapshot has version ${version}, not ${SNAPSHOT_VERSION}`);
    if (input.text() !== storageHash(layout)) throw new MalformedError("the snapshot is of another game's layout");
    const state = new RegionState(layout, { region: input.varuint(), tick: input.varuint(), seed: 0 });
    state.hasStarted = input.varuint() === 1;
    state.fanOutClearTick = input.float();
    input.lanes(state.random.state);
    state.entities.load(input);
    state.sessions.load(input, state.entities);
    state.timers.load(input, layout, state.entities);
    state.tasks.load(input);
    input.end();
    return state;
  }

  /** Between ticks only. Equal states give equal bytes, whatever their history. */
  snapshot(): Uint8Array {
    if (this.time.isRunning) throw new Error('a snapshot cannot be taken in the middle of a tick');
    const out = new SnapshotWriter();
    out.varuint(SNAPSHOT_VERSION);
    out.text(storageHash(this.layout));
    for (const number of [this.region, this.time.tick, this.hasStarted ? 1 : 0]) out.varuint(number);
    out.float(this.fanOutClearTick);
    out.lanes(this.random.state);
    this.entities.save(out);
    this.sessions.save(out);
    this.timers.save(out);
    this.tasks.save(out);
    return out.toBytes();
  }
}
