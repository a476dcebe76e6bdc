import {
  Detail,
  readOnlyRow,
  type EntityId,
  type GameLayout,
  type KindLayout,
  type Row,
  type Tier,
} from '@fraynet/schema';
import { Track } from './track.ts';

const TIER_NAMES: readonly Tier[] = ['near', 'near', 'mid', 'far'];
/** An entity is drawn this many of its tier's intervals in the past, so that losing one update leaves no gap. */
const DELAY_INTERVALS = 2;
/** When its tier changes, an entity's time runs at up to twice the pace, or down to half, until the delay is right. */
const CATCH_UP_RATE = 1;
const FALL_BACK_RATE = 0.5;
const MAX_GUESS_MS = 250;

/** Another entity as the client holds it: the newest that it was sent, and what is drawn of it. */
export class RemoteEntity {
  readonly id: EntityId;
  readonly kind: KindLayout;
  /** What the game sees. A component is undefined until it has arrived, and while the tier leaves it out. */
  readonly entity: Record<string, unknown>;
  /** The newest value of each component. */
  readonly lanes: Int32Array;
  detail: Detail = Detail.far;
  readonly #layout: GameLayout;
  readonly #net = { tier: 'far' as Tier, updatedTick: 0, drawnTick: 0, velocity: { x: 0, y: 0, z: 0 } };
  readonly #componentTicks: number[];
  readonly #drawn: Float64Array;
  readonly #row: Row;
  readonly #views: (object | undefined)[] = [];
  readonly #interpolatedMask: number;
  #track: Track | undefined;
  #receivedMask = 0;
  #shownMask = 0;
  #delayTicks = 0;

  constructor(layout: GameLayout, kind: KindLayout, id: EntityId) {
    const components = kind.components.slice(0, kind.countAt[Detail.near]);
    this.id = id;
    this.kind = kind;
    this.#layout = layout;
    this.lanes = new Int32Array(kind.sentLanes);
    this.#drawn = new Float64Array(kind.sentLanes);
    this.#row = readOnlyRow(this.#drawn, 'an entity on the client');
    this.#componentTicks = components.map(() => -1);
    this.#interpolatedMask = components.reduce(
      (mask, { interpolate, index }) => mask | (Number(interpolate) << index),
      0,
    );
    this.entity = { id, kind: kind.name, net: this.#net };
    for (const { name } of components) this.entity[name] = undefined;
  }

  /** The ticks since its last update if it is on the move in the same tier, which tells how often that tier comes. */
  intervalUntil(tick: number, detail: Detail): number {
    return this.#track?.isMoving && detail === this.detail ? tick - this.#track.newest.tick : 0;
  }

  /** Takes a record. A component that the client has from a later tick is left as it is. */
  take(tick: number, detail: Detail, mask: number, lanes: Int32Array, intervalTicks: number): void {
    const { components, maskAt } = this.kind;
    for (let i = 0; mask >> i !== 0; i++) {
      if ((mask & (1 << i)) === 0 || tick <= this.#componentTicks[i]) continue;
      const { at, struct, interpolate } = components[i];
      const end = at + struct.laneCount;
      this.#componentTicks[i] = tick;
      for (let lane = at; lane < end; lane++) this.lanes[lane] = lanes[lane];
      if (!interpolate || !(this.#shownMask & (1 << i)))
        for (let lane = at; lane < end; lane++) this.#drawn[lane] = lanes[lane];
      // The samples from before it came into view must not blend it in from zero, or from long ago.
      if (interpolate && !(this.#shownMask & (1 << i))) this.#track?.overwrite(lanes, at, end);
    }
    if (tick > this.#net.updatedTick) {
      this.#net.updatedTick = tick;
      this.#net.tier = TIER_NAMES[detail];
      this.detail = detail;
    }
    if (!this.#track) {
      const { at, struct } = components[31 - Math.clz32(this.#interpolatedMask | 1)];
      this.#track = new Track(this.kind, this.#layout.tickHz, at + struct.laneCount, tick, this.lanes);
      this.#net.drawnTick = tick;
    } else if (mask & (this.#interpolatedMask | 1)) {
      this.#track.add(tick, this.lanes, intervalTicks);
    }
    this.#receivedMask |= mask;
    this.#show(this.#receivedMask & maskAt[this.detail]);
  }

  /** `arrivingTick` is the tick whose batch would be arriving now. */
  draw(arrivingTick: number, elapsedTicks: number, intervalTicks: number): void {
    const track = this.#track;
    if (!track) return;
    const { tickHz, tickMs } = this.#layout;
    const wantedTicks = DELAY_INTERVALS * intervalTicks;
    const changeTicks = Math.max(wantedTicks - this.#delayTicks, -CATCH_UP_RATE * elapsedTicks);
    const delayTicks = track.hasOneSample
      ? wantedTicks
      : this.#delayTicks + Math.min(changeTicks, FALL_BACK_RATE * elapsedTicks);
    const tick = Math.max(arrivingTick - delayTicks, track.hasOneSample ? track.oldestTick : -Infinity);
    this.#delayTicks = arrivingTick - tick;
    const beyondTicks = Math.min(intervalTicks, MAX_GUESS_MS / tickMs);
    track.seek(tick, beyondTicks);

    const { from, to, fraction } = track;
    const { components } = this.kind;
    for (let i = 0, mask = this.#interpolatedMask & this.#shownMask; mask >> i !== 0; i++) {
      // Only the anchor is guessed ahead, since only its stop is announced.
      const t = i === 0 ? fraction : Math.min(1, fraction);
      if (mask & (1 << i)) components[i].struct.blend(from.lanes, to.lanes, t, this.#drawn, components[i].at);
    }
    const net = this.#net;
    const perSecond = tick < from.tick || tick > to.tick + beyondTicks ? 0 : tickHz;
    net.drawnTick = this.#interpolatedMask & 1 ? tick : net.updatedTick;
    net.velocity.x = to.vx * perSecond;
    net.velocity.y = to.vy * perSecond;
    net.velocity.z = to.vz * perSecond;
  }

  #show(mask: number): void {
    if (mask === this.#shownMask) return;
    this.#shownMask = mask;
    for (let i = 0; i < this.#componentTicks.length; i++) {
      const { name, makeView } = this.kind.components[i];
      this.entity[name] = mask & (1 << i) ? (this.#views[i] ??= makeView(this.#row)) : undefined;
    }
  }
}
