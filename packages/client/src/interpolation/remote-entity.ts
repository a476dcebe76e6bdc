import { ANCHOR, DELAY_INTERVALS, MID_STRETCH, type EntityUpdate } from '@fraynet/replication';
import { Detail, type EntityId, type KindLayout, type Row, type Tier, type Vec3 } from '@fraynet/schema';
import type { PredictedEntity } from '../prediction/predicted-entity.ts';
import type { Frame } from './frame.ts';
import { ARRIVING_TICK, COMPONENT_TICKS, DRAWN_TICK, POSITION_TICK, Tracks } from './tracks.ts';

const TIER_NAMES: readonly Tier[] = ['near', 'near', 'mid', 'far'];
/** When its tier changes, an entity's time runs at between these paces until the delay is right. */
const FASTEST_PACE = 4;
const SLOWEST_PACE = 0.5;
/** One that is further behind jumps, or it would be drawn for seconds on a line between two far-off samples. */
const MAX_CATCH_UP_MS = 2000;
/** Far samples that are further apart than the first of these say little of the path, so one jumps from less far behind. */
const SPARSE_MS = 1000;
const SPARSE_CATCH_UP_MS = 400;
/** When updates are missing, an entity is drawn going on for this many intervals, but for no longer than this. */
const GUESS_INTERVALS = 2;
const MAX_GUESS_MS = 250;
/** A row starts with the position. */
const POSITION_LANES = 3;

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
  /** The tick of the last word on its tier, and the detail of its newest sample. */
  #tierTick = -1;
  #sampleDetail: Detail = Detail.far;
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

  /** The view that names it from here on may be behind the last one, so its word on the tier counts at any tick. */
  bind(handle: number): void {
    this.handle = handle;
    this.#tierTick = -1;
  }

  /** Takes an update. A component that the client has from a later tick is left as it is. */
  take(tick: number, update: Readonly<EntityUpdate>): void {
    const { detail, mask } = update;
    const frame = this.#frame;
    const tracks = this.#tracks;
    const row = this.#row;
    const track = row + tracks.trackAt;
    let isAfresh = !this.#hasTrack;
    if (!isAfresh) {
      tracks.warm(row);
      const lateMs = (tick - this.#advance()) * frame.layout.tickMs;
      if (tracks.isMoving(track) && detail === this.#sampleDetail)
        frame.noteGap(detail, tick - tracks.newestTick(track));
      if (this.detail === Detail.far && detail !== Detail.far && tick > this.#tierTick) {
        // A page that has overtaken this record must not leave the entity at the far tier's precision.
        tracks.numbers.fill(-1, row + POSITION_TICK, row + COMPONENT_TICKS + 1);
        const gapMs = Math.max(frame.intervalTicks(Detail.far), tick - this.updatedTick) * frame.layout.tickMs;
        isAfresh = lateMs > (gapMs > SPARSE_MS ? SPARSE_CATCH_UP_MS : MAX_CATCH_UP_MS);
      }
    }
    const hasStopped = !isAfresh && this.#isAtSamePlace(tick, update);
    this.#store(tick, update);
    if (!update.isBare) this.#setTier(tick, detail);
    if (isAfresh) this.#startTrack(tick);
    else this.#addSample(tick, update);
    // The samples do not show that by themselves if this one came late, or if the last one was refined.
    if (hasStopped && (tick <= this.updatedTick || tracks.isMoving(track))) tracks.stop(track, row + tracks.newestAt);
    if (tick >= this.updatedTick) this.#sampleDetail = detail;
    this.updatedTick = Math.max(this.updatedTick, tick);
    this.#receivedMask |= mask;
    this.#showTier();
  }

  demote(tick: number): void {
    this.#advance();
    this.#setTier(tick, Detail.far);
    this.#showTier();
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

  /** Whether an update has the position that another tick's has had. That shows a stop, in whichever order they come. */
  #isAtSamePlace(tick: number, { lanes }: Readonly<EntityUpdate>): boolean {
    const { numbers, newestAt } = this.#tracks;
    const at = this.#row + newestAt;
    const isSame = lanes[0] === numbers[at] && lanes[1] === numbers[at + 1] && lanes[2] === numbers[at + 2];
    return isSame && tick !== numbers[this.#row + POSITION_TICK];
  }

  #store(tick: number, { mask, lanes }: Readonly<EntityUpdate>): void {
    const { components } = this.kind;
    this.#storeLanes(tick, POSITION_TICK, 0, 0, POSITION_LANES, lanes);
    for (let i = 0; mask >> i !== 0; i++) {
      if ((mask & (1 << i)) === 0) continue;
      const { at, struct } = components[i];
      this.#storeLanes(tick, COMPONENT_TICKS + i, i, Math.max(at, POSITION_LANES), at + struct.laneCount, lanes);
    }
  }

  /** Takes some lanes of a component, unless the tick at `tickAt` in its row says that it has newer ones. */
  #storeLanes(tick: number, tickAt: number, component: number, start: number, end: number, lanes: Int32Array): void {
    const tracks = this.#tracks;
    const { numbers, newestAt, trackAt, interpolatedMask } = tracks;
    const row = this.#row;
    if (tick <= numbers[row + tickAt]) return;
    numbers[row + tickAt] = tick;
    for (let lane = start; lane < end; lane++) numbers[row + newestAt + lane] = lanes[lane];
    const isInterpolated = (interpolatedMask & (1 << component)) !== 0;
    if (isInterpolated && this.#shownMask & (1 << component)) return;
    const drawn = this.#drawn;
    if (drawn) for (let lane = start; lane < end; lane++) drawn[lane] = lanes[lane];
    // The samples from before it came into view must not blend it in from zero, or from long ago.
    if (isInterpolated && this.#hasTrack) tracks.overwrite(row + trackAt, lanes, start, end);
  }

  #startTrack(tick: number): void {
    const { numbers, trackAt, newestAt } = this.#tracks;
    this.#tracks.start(this.#row + trackAt, tick, this.#row + newestAt);
    numbers[this.#row + DRAWN_TICK] = tick;
    numbers[this.#row + ARRIVING_TICK] = this.#frame.arrivingTick;
    this.#hasTrack = true;
  }

  #addSample(tick: number, { detail, isAtRest }: Readonly<EntityUpdate>): void {
    const tracks = this.#tracks;
    const track = this.#row + tracks.trackAt;
    const newest = this.#row + tracks.newestAt;
    const intervalTicks = this.#frame.intervalTicks(detail);
    const isGoingOn = tick > this.updatedTick && tracks.isMoving(track);
    const isCoarser = isGoingOn && detail > this.#sampleDetail;
    // A coarse sample's rounding would be made up for in the short time to the first fine one, which looks like a jump.
    const isFiner = isGoingOn && detail < this.#sampleDetail;
    if (isFiner && 2 * (tick - this.updatedTick) < this.#frame.intervalTicks(this.#sampleDetail))
      tracks.dropNewest(track);
    // Two samples at one place show that it has stopped.
    if (isAtRest) tracks.add(track, tick - 1, newest, intervalTicks);
    tracks.add(track, tick, newest, intervalTicks);
    if (isCoarser && !isAtRest) tracks.refineNewest(track, detail);
  }

  #setTier(tick: number, detail: Detail): void {
    if (tick <= this.#tierTick) return;
    this.#tierTick = tick;
    this.detail = detail;
  }

  #showTier(): void {
    const shownMask = this.#receivedMask & this.kind.maskAt[this.detail];
    if (shownMask === this.#shownMask) return;
    this.#shownMask = shownMask;
    if (this.#entity) this.#show(this.#entity);
  }

  get #newestLanes(): Float64Array {
    const { numbers, newestAt, trackAt } = this.#tracks;
    return numbers.subarray(this.#row + newestAt, this.#row + trackAt);
  }

  /** How far past its newest sample it is drawn moving on. */
  get #beyondTicks(): number {
    return Math.min(GUESS_INTERVALS * this.#frame.intervalTicks(this.detail), MAX_GUESS_MS / this.#frame.layout.tickMs);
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
      // One that has fallen to a slower tier waits for its next sample, once it has gone as far as it can guess.
      const isStarved =
        this.#sampleDetail < this.detail && tick >= tracks.newestTick(row + trackAt) + this.#beyondTicks;
      const isWaiting = isStarved || tick === tracks.oldestTick(row + trackAt);
      const earliestTick = tick + (isWaiting ? 0 : SLOWEST_PACE * elapsedTicks);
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
