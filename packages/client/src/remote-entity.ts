import { ANCHOR } from '@fraynet/replication';
import { Detail, type EntityId, type KindLayout, type Row, type Tier, type Vec3 } from '@fraynet/schema';
import type { Frame } from './frame.ts';
import { Track } from './track.ts';

const TIER_NAMES: readonly Tier[] = ['near', 'near', 'mid', 'far'];
/** An entity is drawn this many of its tier's intervals in the past, so that losing one update leaves no gap. */
const DELAY_INTERVALS = 2;
/** When its tier changes, an entity's time runs at up to twice the pace, or down to half, until the delay is right. */
const FASTEST_PACE = 2;
const SLOWEST_PACE = 0.5;
const MAX_GUESS_MS = 250;

/** What the game sees as an entity's `net`. */
class NetInfo {
  readonly #remote: RemoteEntity;

  constructor(remote: RemoteEntity) {
    this.#remote = remote;
  }

  get tier(): Tier {
    return TIER_NAMES[this.#remote.detail];
  }

  get updatedTick(): number {
    return this.#remote.updatedTick;
  }

  get drawnTick(): number {
    return this.#remote.drawnTick();
  }

  get velocity(): Readonly<Vec3> {
    return this.#remote.velocity();
  }
}

/**
 * Another entity as the client holds it: the newest that it was sent, and what is drawn of it. It is interpolated when
 * the game first reads it in a frame, so those that are off screen cost next to nothing.
 */
export class RemoteEntity implements Row {
  readonly id: EntityId;
  readonly kind: KindLayout;
  detail: Detail = Detail.far;
  updatedTick = 0;
  /** The server's short name for it; undefined when the view has started afresh and not named it yet. */
  handle: number | undefined;
  readonly base = 0;
  readonly #frame: Frame;
  /** The newest value of each lane, then the tick of each component. A typed array would be slow to make and reach. */
  readonly #newest: number[];
  readonly #interpolatedMask: number;
  #track: Track | undefined;
  #velocity: Vec3 | undefined;
  #receivedMask = 0;
  #shownMask = 0;
  /** The moment to draw, and the frame's arriving tick when that was worked out. */
  #tick = 0;
  #arrivingTick = 0;
  /** These are made when the game first asks. */
  #entity: Record<string, unknown> | undefined;
  #views: (object | undefined)[] | undefined;
  #drawn: Float64Array | undefined;
  #drawnFrame = -1;

  constructor(frame: Frame, kind: KindLayout, id: EntityId) {
    const count = kind.countAt[Detail.near];
    this.id = id;
    this.kind = kind;
    this.#frame = frame;
    this.#newest = new Array<number>(kind.sentLanes + count).fill(0).fill(-1, kind.sentLanes);
    this.#interpolatedMask = 0;
    for (let i = 0; i < count; i++) if (kind.components[i].interpolate) this.#interpolatedMask |= 1 << i;
  }

  /** What the game sees. A component is undefined until it has arrived, and while the tier leaves it out. */
  get entity(): Record<string, unknown> {
    return (this.#entity ??= this.#show({ id: this.id, kind: this.kind.name, net: new NetInfo(this) }));
  }

  /** A copy of the newest value of each component. */
  get newest(): Int32Array {
    return new Int32Array(this.#newest.slice(0, this.kind.sentLanes));
  }

  /** As drawn. */
  get lanes(): Float64Array {
    const drawn = (this.#drawn ??= new Float64Array(this.#newest.slice(0, this.kind.sentLanes)));
    if (this.#drawnFrame !== this.#frame.number) this.#draw(this.#shownMask, drawn);
    this.#drawnFrame = this.#frame.number;
    return drawn;
  }

  touch(): never {
    throw new TypeError('an entity on the client is read-only');
  }

  /** Takes a record. A component that the client has from a later tick is left as it is. */
  take(tick: number, detail: Detail, mask: number, lanes: Int32Array): void {
    const { components, maskAt, axes, sentLanes } = this.kind;
    const frame = this.#frame;
    const newest = this.#newest;
    const drawn = this.#drawn;
    const track = this.#track;
    if (track) {
      this.#advance(track);
      if (mask & ANCHOR && track.isMoving && detail === this.detail) frame.noteGap(detail, tick - track.newestTick);
    }
    for (let i = 0; mask >> i !== 0; i++) {
      if ((mask & (1 << i)) === 0 || tick <= newest[sentLanes + i]) continue;
      const { at, struct, interpolate } = components[i];
      const end = at + struct.laneCount;
      newest[sentLanes + i] = tick;
      for (let lane = at; lane < end; lane++) newest[lane] = lanes[lane];
      if (interpolate && this.#shownMask & (1 << i)) continue;
      if (drawn) for (let lane = at; lane < end; lane++) drawn[lane] = lanes[lane];
      // The samples from before it came into view must not blend it in from zero, or from long ago.
      if (interpolate) track?.overwrite(lanes, at, end);
    }
    const isDemoted = tick > this.updatedTick && detail > this.detail && track?.isMoving === true;
    if (tick > this.updatedTick) {
      this.updatedTick = tick;
      this.detail = detail;
    }
    if (!track) {
      const { at, struct } = components[31 - Math.clz32(this.#interpolatedMask | ANCHOR)];
      this.#track = new Track(axes, frame.layout.tickHz, at + struct.laneCount, tick, newest);
      this.#tick = tick;
      this.#arrivingTick = frame.arrivingTick;
    } else if (mask & (this.#interpolatedMask | ANCHOR)) {
      track.add(tick, newest, frame.intervalTicks(detail));
      if (isDemoted && mask & ANCHOR) track.refineNewest(detail);
    }
    this.#receivedMask |= mask;
    const shownMask = this.#receivedMask & maskAt[this.detail];
    if (shownMask === this.#shownMask) return;
    this.#shownMask = shownMask;
    if (this.#entity) this.#show(this.#entity);
  }

  /** Writes the position that the game would read from `entity`, and makes no objects. */
  drawPosition(out: Vec3): void {
    const { axes } = this.kind;
    const { drawnLanes } = this.#frame.scratch;
    if (this.#interpolatedMask & ANCHOR) this.#draw(ANCHOR, drawnLanes);
    else for (let axis = 0; axis < 3; axis++) drawnLanes[axis] = this.#newest[axis];
    out.x = axes[0].toValue(drawnLanes[0]);
    out.y = axes[1].toValue(drawnLanes[1]);
    out.z = axes[2].toValue(drawnLanes[2]);
  }

  drawnTick(): number {
    if (!this.#track || (this.#interpolatedMask & ANCHOR) === 0) return this.updatedTick;
    this.#advance(this.#track);
    return this.#tick;
  }

  velocity(): Readonly<Vec3> {
    const velocity = (this.#velocity ??= { x: 0, y: 0, z: 0 });
    const track = this.#track;
    if (!track) return velocity;
    const { tickHz } = this.#frame.layout;
    this.#advance(track);
    velocity.x = track.speed(0, this.#tick, this.#beyondTicks) * tickHz;
    velocity.y = track.speed(1, this.#tick, this.#beyondTicks) * tickHz;
    velocity.z = track.speed(2, this.#tick, this.#beyondTicks) * tickHz;
    return velocity;
  }

  /** How far past its newest sample it is drawn moving on. */
  get #beyondTicks(): number {
    return Math.min(this.#frame.intervalTicks(this.detail), MAX_GUESS_MS / this.#frame.layout.tickMs);
  }

  /** Moves the moment to draw on to the present frame. */
  #advance(track: Track): void {
    const { arrivingTick } = this.#frame;
    const elapsedTicks = arrivingTick - this.#arrivingTick;
    if (elapsedTicks !== 0) {
      const wantedTick = arrivingTick - DELAY_INTERVALS * this.#frame.intervalTicks(this.detail);
      // A new entity waits where it appeared until its delay has built up. If the clock has jumped back, so does it.
      const earliestTick = this.#tick + (this.#tick === track.oldestTick ? 0 : SLOWEST_PACE * elapsedTicks);
      const latestTick = this.#tick + FASTEST_PACE * elapsedTicks;
      this.#tick =
        elapsedTicks < 0 ? this.#tick + elapsedTicks : Math.min(Math.max(wantedTick, earliestTick), latestTick);
      this.#arrivingTick = arrivingTick;
    }
    track.forgetBefore(this.#tick);
  }

  /** Blends those of the components in `wantedMask` that are interpolated. */
  #draw(wantedMask: number, out: Float64Array): void {
    const track = this.#track;
    const { fromLanes, toLanes } = this.#frame.scratch;
    if (!track) return;
    this.#advance(track);
    const fraction = track.ends(this.#tick, this.#beyondTicks, fromLanes, toLanes);
    const { components } = this.kind;
    for (let i = 0, mask = this.#interpolatedMask & wantedMask; mask >> i !== 0; i++) {
      // Only the anchor is guessed ahead, since only its stop is announced.
      const t = i === 0 ? fraction : Math.min(1, fraction);
      if (mask & (1 << i)) components[i].struct.blend(fromLanes, toLanes, t, out, components[i].at);
    }
  }

  #show(entity: Record<string, unknown>): Record<string, unknown> {
    const views = (this.#views ??= []);
    for (let i = 0; i < this.kind.countAt[Detail.near]; i++) {
      const { name, makeView } = this.kind.components[i];
      entity[name] = this.#shownMask & (1 << i) ? (views[i] ??= makeView(this)) : undefined;
    }
    return entity;
  }
}
