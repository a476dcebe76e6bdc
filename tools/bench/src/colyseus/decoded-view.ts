import { Decoder } from '@colyseus/schema';
import { map } from '@fraynet/battle/map';
import type { Holdings, Measurements } from '@fraynet/bots';
import { DELAY_INTERVALS } from '@fraynet/replication';
import type { Vec3 } from '@fraynet/schema';
import { toMetres, type State } from './wire.ts';
import { layout } from './workload.ts';

/** More than the delay at which a player is drawn. */
const KEPT_STATES = 6;

/** By player, and NaN for one that the client does not hold. */
interface Places {
  tick: number;
  readonly x: Float32Array;
  readonly z: Float32Array;
}

/** A Colyseus client that decodes its patches, and draws as far in the past as Fraynet's does in the near tier. */
export class DecodedView implements Holdings {
  readonly #decoder: Decoder<State>;
  readonly #tickTimes: Measurements['tickTimes'];
  /** The newest is first. */
  readonly #history: Places[];

  constructor(state: State, players: number, tickTimes: Measurements['tickTimes']) {
    const none = (): Float32Array => new Float32Array(players).fill(NaN);
    this.#decoder = new Decoder(state);
    this.#tickTimes = tickTimes;
    this.#history = Array.from({ length: KEPT_STATES }, () => ({ tick: -1, x: none(), z: none() }));
  }

  get size(): number {
    return this.#decoder.state.units.size;
  }

  /** Takes a whole state or a patch, with its code in front. */
  decode(message: Buffer, nowMs: number): void {
    this.#decoder.decode(message, { offset: 1 });
    const { tick, units } = this.#decoder.state;
    const [places] = this.#history.splice(-1);
    this.#history.unshift(places);
    places.tick = tick;
    places.x.fill(NaN);
    units.forEach((unit, key) => {
      const player = Number(key);
      if (Number.isNaN(player)) return;
      places.x[player] = toMetres(unit.x);
      places.z[player] = toMetres(unit.z);
    });
    this.#tickTimes.noteArrival(tick, nowMs);
  }

  updatedTick(player: number): number {
    const [newest] = this.#history;
    return Number.isNaN(newest.x[player]) ? -1 : newest.tick;
  }

  draw(player: number, _entity: number, position: Vec3): number {
    const wantedTick = (performance.now() - this.#tickTimes.msOf(0)) / layout.tickMs - DELAY_INTERVALS;
    let [from] = this.#history;
    let to = from;
    for (const places of this.#history) {
      if (from.tick <= wantedTick || Number.isNaN(places.x[player])) break;
      [from, to] = [places, from];
    }
    // One that has just come into view waits where it appeared, and one whose patch is late, where it last was.
    const tick = Math.max(wantedTick, from.tick);
    const share = to.tick > from.tick ? (tick - from.tick) / (to.tick - from.tick) : 0;
    position.x = from.x[player] + (to.x[player] - from.x[player]) * share;
    position.z = from.z[player] + (to.z[player] - from.z[player]) * share;
    position.y = map.groundAt(position.x, position.z);
    return tick;
  }
}
