import { ANCHOR, DELAY_INTERVALS, MID_STRETCH } from '@fraynet/replication';
import { Detail, type EntityId, type KindLayout, type Row, type Tier, type Vec3 } from '@fraynet/schema';
import type { PredictedEntity } from '../prediction/predicted-entity.ts';
import type { Frame } from './frame.ts';
import { ARRIVING_TICK, COMPONENT_TICKS, DRAWN_TICK, Tracks } from './tracks.ts';

const TIER_NAMES: readonly Tier[] = ['near', 'near', 'mid', 'far'];
/** When its tier changes, an entity's time runs at between these paces until the delay is right. */
const FASTEST_PACE = 4;
const SLOWEST_PACE = 0.5;
/** One that is further behind jumps, or it would be drawn for seconds on a line between two far-off samples. */
const MAX_CATCH_UP_MS = 2000;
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

  get isStale(): boolean {
    return this.#remote.isStale();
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
  readonly kind: KindLayout;
  detail: Detail = Detail.far;
  updatedTick = 0;
  readonly #frame: Frame;
  #tracks: Tracks;
  #row: number;
  /** Its track is started by its first record. */
  #hasTrack = false;
  #receivedMask = 0;
  #shownMask = 0;
  /** These four are made when the game first asks for them. */
  #drawn: Float64Array | undefined;
  #entity: Record<string, unknown> | undefined;
  #views: (object | undefined)[] | undefined;
  #velocity: Vec3 | undefined;
  #drawnFrame = -1;
  /** Set while the entity is predicted. The prediction is then drawn in place of the track. */
  predicted: PredictedEntity | undefined;
  readonly id: EntityId;
  /** The server's short name for it; undefined when the view has started afresh and not named it yet. */
  handle: number | undefined;
  readonly base = 0;

  constructor(frame: Frame, tracks: Tracks, id: EntityId) {
    this.id = id;
    this.kind = tracks.kind;
    this.#frame = frame;
    this.#tracks = tracks;
    this.#row = tracks.addRow();
  }

  /** What the game sees. A component is undefined until it has arrived, and while the tier leaves it out. */
  get entity(): Record<string, unknown> {
    return (this.#entity ??= this.#show({ id: this.id, kind: this.kind.name, net: new NetInfo(this) }));
  }

  /** A copy of the newest value of each component. */
  get newest(): Int32Array {
    return new Int32Array(this.#newestLanes);
  }

  /** The entity's lanes as they are drawn in this frame. */
  get lanes(): Float64Array {
    if (this.predicted) return this.predicted.drawn;
    const drawn = (this.#drawn ??= this.#newestLanes.slice());
    if (this.#drawnFrame !== this.#frame.number) this.#draw(this.#shownMask, drawn);
    this.#drawnFrame = this.#frame.number;
    return drawn;
  }

  touch(): never {
    throw new TypeError('an entity on the client is read-only');
  }

  /** Takes a record. A component that the client has from a later tick is left as it is. */
  take(tick: number, detail: Detail, mask: number, lanes: Int32Array): void {
    const { components, maskAt } = this.kind;
    const frame = this.#frame;
    const tracks = this.#tracks;
    const row = this.#row;
    const { numbers } = tracks;
    const newest = row + tracks.newestAt;
    const track = row + tracks.trackAt;
    const drawn = this.#drawn;
    const hasTrack = this.#hasTrack;
    if (hasTrack) {
      tracks.warm(row);
      this.#advance();
      if (mask & ANCHOR && tracks.isMoving(track) && detail === this.detail)
        frame.noteGap(detail, tick - tracks.newestTick(track));
    }
    for (let i = 0; mask >> i !== 0; i++) {
      if ((mask & (1 << i)) === 0 || tick <= numbers[row + COMPONENT_TICKS + i]) continue;
      const { at, struct, interpolate } = components[i];
      const end = at + struct.laneCount;
      numbers[row + COMPONENT_TICKS + i] = tick;
      for (let lane = at; lane < end; lane++) numbers[newest + lane] = lanes[lane];
      if (interpolate && this.#shownMask & (1 << i)) continue;
      if (drawn) for (let lane = at; lane < end; lane++) drawn[lane] = lanes[lane];
      // The samples from before it came into view must not blend it in from zero, or from long ago.
      if (interpolate && hasTrack) tracks.overwrite(track, lanes, at, end);
    }
    const isDemoted = tick > this.updatedTick && detail > this.detail && hasTrack && tracks.isMoving(track);
    if (tick > this.updatedTick) {
      this.updatedTick = tick;
      this.detail = detail;
    }
    if (!hasTrack) {
      tracks.start(track, tick, newest);
      numbers[row + DRAWN_TICK] = tick;
      numbers[row + ARRIVING_TICK] = frame.arrivingTick;
      this.#hasTrack = true;
    } else if (mask & (tracks.interpolatedMask | ANCHOR)) {
      tracks.add(track, tick, newest, frame.intervalTicks(detail));
      if (isDemoted && mask & ANCHOR) tracks.refineNewest(track, detail);
    }
    this.#receivedMask |= mask;
    const shownMask = this.#receivedMask & maskAt[this.detail];
    if (shownMask === this.#shownMask) return;
    this.#shownMask = shownMask;
    if (this.#entity) this.#show(this.#entity);
  }

  /** Gives up its row. If the game has seen it, and so may still hold it, it keeps a copy; otherwise it is of no more use. */
  release(): void {
    const numbers = this.#tracks.removeRow(this.#row);
    if (!this.#entity) return;
    this.#tracks = new Tracks(this.kind, this.#frame.layout.tickHz);
    this.#row = this.#tracks.addRow();
    this.#tracks.numbers.set(numbers, this.#row);
  }

  /** Writes the position that the game would read from `entity`, and makes no objects. */
  drawPosition(out: Vec3): void {
    const { axes } = this.kind;
    const { drawnLanes } = this.#frame.scratch;
    const { numbers, newestAt, interpolatedMask } = this.#tracks;
    if (this.predicted) drawnLanes.set(this.predicted.drawn);
    else if (interpolatedMask & ANCHOR) this.#draw(ANCHOR, drawnLanes);
    else for (let axis = 0; axis < 3; axis++) drawnLanes[axis] = numbers[this.#row + newestAt + axis];
    out.x = axes[0].toValue(drawnLanes[0]);
    out.y = axes[1].toValue(drawnLanes[1]);
    out.z = axes[2].toValue(drawnLanes[2]);
  }

  drawnTick(): number {
    if (this.predicted) return this.#frame.predictedTick;
    return this.#hasTrack && this.#tracks.interpolatedMask & ANCHOR ? this.#advance() : this.updatedTick;
  }

  isStale(): boolean {
    const { arrivingTick, layout } = this.#frame;
    const mostTicks = MID_STRETCH * DELAY_INTERVALS * layout.interest.mid.everySends * layout.ticksPerSend;
    const isTimed = (this.#tracks.interpolatedMask & ANCHOR) !== 0;
    return this.detail === Detail.far || (isTimed && arrivingTick - this.drawnTick() > mostTicks);
  }

  velocity(): Readonly<Vec3> {
    const velocity = (this.#velocity ??= { x: 0, y: 0, z: 0 });
    if (!this.#hasTrack) return velocity;
    const { tickHz } = this.#frame.layout;
    const tracks = this.#tracks;
    const track = this.#row + tracks.trackAt;
    const tick = this.#advance();
    velocity.x = (this.predicted?.speed(0) ?? tracks.speed(track, 0, tick, this.#beyondTicks)) * tickHz;
    velocity.y = (this.predicted?.speed(1) ?? tracks.speed(track, 1, tick, this.#beyondTicks)) * tickHz;
    velocity.z = (this.predicted?.speed(2) ?? tracks.speed(track, 2, tick, this.#beyondTicks)) * tickHz;
    return velocity;
  }

  get #newestLanes(): Float64Array {
    const { numbers, newestAt, trackAt } = this.#tracks;
    return numbers.subarray(this.#row + newestAt, this.#row + trackAt);
  }

  /** How far past its newest sample it is drawn moving on. */
  get #beyondTicks(): number {
    return Math.min(this.#frame.intervalTicks(this.detail), MAX_GUESS_MS / this.#frame.layout.tickMs);
  }

  /** Moves the moment to draw on to the present frame, and returns it. */
  #advance(): number {
    const { arrivingTick } = this.#frame;
    const tracks = this.#tracks;
    const { numbers, trackAt } = tracks;
    const row = this.#row;
    const elapsedTicks = arrivingTick - numbers[row + ARRIVING_TICK];
    let tick = numbers[row + DRAWN_TICK];
    if (elapsedTicks !== 0) {
      const wantedTick = arrivingTick - DELAY_INTERVALS * this.#frame.intervalTicks(this.detail);
      // A new entity waits where it appeared until its delay has built up. If the clock has jumped back, so does it.
      const earliestTick = tick + (tick === tracks.oldestTick(row + trackAt) ? 0 : SLOWEST_PACE * elapsedTicks);
      const pacedTick = tick + FASTEST_PACE * elapsedTicks;
      const latestTick =
        (wantedTick - pacedTick) * this.#frame.layout.tickMs > MAX_CATCH_UP_MS ? wantedTick : pacedTick;
      tick = elapsedTicks < 0 ? tick + elapsedTicks : Math.min(Math.max(wantedTick, earliestTick), latestTick);
      numbers[row + DRAWN_TICK] = tick;
      numbers[row + ARRIVING_TICK] = arrivingTick;
    }
    tracks.forgetBefore(row + trackAt, tick);
    return tick;
  }

  /** Blends those of the components in `wantedMask` that are interpolated. */
  #draw(wantedMask: number, out: Float64Array): void {
    if (!this.#hasTrack) return;
    const tracks = this.#tracks;
    const { fromLanes, toLanes } = this.#frame.scratch;
    tracks.warm(this.#row);
    const fraction = tracks.ends(this.#row + tracks.trackAt, this.#advance(), this.#beyondTicks, fromLanes, toLanes);
    const { components } = this.kind;
    for (let i = 0, mask = tracks.interpolatedMask & wantedMask; mask >> i !== 0; i++) {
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
