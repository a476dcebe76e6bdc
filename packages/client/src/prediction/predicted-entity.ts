import { differs } from '@fraynet/replication';
import { Detail, type ComponentLayout, type EntityId, type KindLayout, type Vec3 } from '@fraynet/schema';

/** A correction this long is a teleport, and is not drawn as a slide. */
const JUMP_M = 5;

/** How a state from the server compares with the prediction. `wrong`: in a component that the shared code writes. */
type Comparison = 'right' | 'changed' | 'wrong';

/** One entity that a client runs ahead of the server: its recent states, the server's newest, and what is drawn. */
export class PredictedEntity {
  readonly kind: KindLayout;
  /** What the game's shared code is given. */
  readonly entity: { readonly id: EntityId };
  /** The state of the newest tick. */
  readonly lanes: Int32Array;
  /** What is drawn: between the last two ticks, so that it moves on every frame, plus what is left of a correction. */
  readonly drawn: Float64Array;
  /** The server's newest state, and its tick. */
  readonly known: Int32Array;
  knownTick = 0;
  /** It has states from this tick on. */
  firstTick = Infinity;
  readonly #components: readonly ComponentLayout[];
  readonly #interpolated: readonly ComponentLayout[];
  readonly #lastLanes: Int32Array;
  readonly #historyTicks: number;
  readonly #states: Int32Array;
  #writtenMask = 0;
  /** What was drawn when it was last corrected, what should have been, and when that was. */
  readonly #shown: Float64Array;
  readonly #corrected: Float64Array;
  #correctedTime = -Infinity;

  /** `detail` says which components the server sends of it. `historyTicks` is a power of two. */
  constructor(kind: KindLayout, detail: Detail, historyTicks: number, idOf: () => EntityId) {
    const { sentLanes, components, countAt } = kind;
    this.kind = kind;
    this.#components = components.slice(0, countAt[detail]);
    this.#interpolated = this.#components.filter(({ interpolate }) => interpolate);
    this.#historyTicks = historyTicks;
    this.lanes = new Int32Array(sentLanes);
    this.#lastLanes = new Int32Array(sentLanes);
    this.known = new Int32Array(this.#components.reduce((sum, { struct }) => sum + struct.laneCount, 0));
    this.#states = new Int32Array(historyTicks * sentLanes);
    [this.drawn, this.#shown, this.#corrected] = [0, 1, 2].map(() => new Float64Array(sentLanes));
    const touch = (component: number): void => {
      this.#writtenMask |= 1 << component;
    };
    this.entity = Object.freeze({
      get id(): EntityId {
        return idOf();
      },
      kind: kind.name,
      ...kind.views({ lanes: this.lanes, base: 0, touch }, countAt[Detail.owner]),
    });
  }

  /** Takes the server's state of a tick. */
  learn(tick: number, lanes: Int32Array): void {
    this.known.set(lanes.subarray(0, this.known.length));
    this.knownTick = tick;
  }

  /** Compares the server's newest state with what was predicted for its tick, which must be in the history. */
  compare(): Comparison {
    const { known } = this;
    const base = this.#baseOf(this.knownTick);
    if (!differs(this.#states, base, known, 0, known.length)) return 'right';
    const isWrong = ({ index, at, struct }: ComponentLayout): boolean =>
      (this.#writtenMask & (1 << index)) !== 0 && differs(this.#states, base + at, known, at, struct.laneCount);
    return this.#components.some(isWrong) ? 'wrong' : 'changed';
  }

  /** Forgets its history, and takes the server's newest state as the state of `tick`. */
  restartAt(tick: number): void {
    this.lanes.set(this.known);
    this.#lastLanes.set(this.lanes);
    this.#states.set(this.lanes, this.#baseOf(tick));
    this.firstTick = tick;
  }

  rewindTo(tick: number): void {
    if (tick >= this.firstTick)
      this.lanes.set(this.#states.subarray(this.#baseOf(tick)).subarray(0, this.lanes.length));
    this.endTick(tick);
    this.beginTick();
  }

  beginTick(): void {
    this.#lastLanes.set(this.lanes);
  }

  endTick(tick: number): void {
    if (tick === this.knownTick && tick <= this.firstTick) this.restartAt(tick);
    else if (tick === this.knownTick) this.lanes.set(this.known);
    this.#states.set(this.lanes, this.#baseOf(tick));
  }

  /** Call before a replay, and `endCorrection` after it. */
  beginCorrection(): void {
    this.#shown.set(this.drawn);
  }

  /** `fraction` and `time` are those of the last `draw`. */
  endCorrection(fraction: number, time: number): void {
    this.#blend(fraction, this.#corrected);
    const gapsM = this.kind.axes.map((axis, i) => axis.toValue(this.#shown[i]) - axis.toValue(this.#corrected[i]));
    this.#correctedTime = Math.hypot(...gapsM) < JUMP_M ? time : -Infinity;
  }

  /** `time` is in ticks, and a correction fades out over `smoothTicks`. */
  draw(fraction: number, time: number, smoothTicks: number): void {
    this.#blend(fraction, this.drawn);
    const left = 1 - (time - this.#correctedTime) / smoothTicks;
    if (!(left > 0 && left <= 1)) return;
    for (const { struct, at } of this.#interpolated)
      struct.displace(this.#corrected, this.#shown, left * left, this.drawn, at);
  }

  positionInto(out: Vec3): Vec3 {
    const [x, y, z] = this.kind.axes;
    out.x = x.toValue(this.lanes[0]);
    out.y = y.toValue(this.lanes[1]);
    out.z = z.toValue(this.lanes[2]);
    return out;
  }

  /** Metres a tick along an axis. */
  speed(axis: number): number {
    return this.kind.axes[axis].toValue(this.lanes[axis]) - this.kind.axes[axis].toValue(this.#lastLanes[axis]);
  }

  #blend(fraction: number, out: Float64Array): void {
    out.set(this.lanes);
    for (const { struct, at } of this.#interpolated) struct.blend(this.#lastLanes, this.lanes, fraction, out, at);
  }

  #baseOf(tick: number): number {
    return (tick & (this.#historyTicks - 1)) * this.lanes.length;
  }
}
