import { DELAY_INTERVALS, MAX_MARKS, MAX_SHOTS, type Mark, type Shot, type ViewClaim } from '@fraynet/replication';
import { Detail, type EntityId } from '@fraynet/schema';
import type { RemoteEntity } from '../interpolation/remote-entity.ts';
import type { View } from '../interpolation/view.ts';
import type { PredictedEntity } from './predicted-entity.ts';

/** Of the entities this close to the line that the player faces along, the closest are marked. */
const BESIDE_LINE_M = 1.5;

/** Notes what the player saw when it gave its recent inputs, which the zone needs for lag compensation. */
export class ViewClaimer implements ViewClaim {
  lagMs = 0;
  midDelayMs = 0;
  aim: EntityId = 0;
  readonly shots: Shot[] = [];
  readonly #view: View;
  readonly #own: PredictedEntity;

  constructor(view: View, own: PredictedEntity) {
    this.#view = view;
    this.#own = own;
  }

  /** Call after predicting the tick and before the next frame, since its input is a reaction to the last frame. */
  note(tick: number, hasPress: boolean): void {
    const { frame } = this.#view;
    const { tickMs } = frame.layout;
    this.lagMs = (tick - frame.arrivingTick) * tickMs;
    this.midDelayMs = DELAY_INTERVALS * frame.intervalTicks(Detail.mid) * tickMs;
    if (!hasPress) return;
    const markOf = (remote: RemoteEntity): Mark => ({
      id: remote.id,
      delayMs: (frame.arrivingTick - remote.drawnTick()) * tickMs,
    });
    if (this.shots.push({ tick, lagMs: this.lagMs, marks: this.#inLine().map(markOf) }) > MAX_SHOTS) this.shots.shift();
  }

  /** The entities in the line of fire. The zone must be told how late each was drawn, since that varies by tier. */
  #inLine(): RemoteEntity[] {
    const own = this.#own;
    const from = own.positionInto({ x: 0, y: 0, z: 0 });
    const yaw = own.kind.yaw(own.lanes, 0);
    const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
    const at = { x: 0, y: 0, z: 0 };
    const found: { remote: RemoteEntity; besideM: number }[] = [];
    for (const remote of this.#view.remotes.values()) {
      if (remote.detail === Detail.far) continue;
      remote.drawPosition(at);
      const aheadM = (at.x - from.x) * sin + (at.z - from.z) * cos;
      const besideM = Math.abs((at.x - from.x) * cos - (at.z - from.z) * sin);
      if (remote.id === this.aim) found.push({ remote, besideM: -1 });
      else if (aheadM > 0 && besideM < BESIDE_LINE_M) found.push({ remote, besideM });
    }
    found.sort((a, b) => a.besideM - b.besideM);
    return found.slice(0, MAX_MARKS).map(({ remote }) => remote);
  }
}
