import { depthIn, type Area } from '@fraynet/battle/area';
import { rules } from '@fraynet/battle/game';
import { standingPlace } from '@fraynet/battle/map';
import { HERDS, setOff, walk } from '@fraynet/battle/npcs';
import { Random } from '@fraynet/world';
import type { Actor } from './grid-views.ts';
import { toAngleSteps, toSteps, truthAt, Unit, type Input, type State } from './wire.ts';

const DT = 1 / rules.tickHz;

export interface Player extends Actor {
  readonly number: number;
  /** The newest that has come. */
  readonly input: Input;
}

interface Npc extends Actor {
  readonly range: Area;
  secondsLeft: number;
}

/** The battle example's movement, of players and of the NPCs that keep to their area, written into a Colyseus state. */
export class Simulation {
  readonly actors: Actor[] = [];
  readonly #players: Player[] = [];
  readonly #npcs: Npc[] = [];
  readonly #state: State;
  readonly #area: Area;
  readonly #source = new Random(1);
  readonly #random = (): number => this.#source.next();

  constructor(state: State, area: Area) {
    this.#state = state;
    this.#area = area;
    for (const { count, ...range } of HERDS) {
      if (depthIn(area, range.centre.x, range.centre.z) < range.halfSideM) continue;
      for (let i = 0; i < count; i++) {
        const { body, motion, unit } = this.#spawn(`npc${this.#npcs.length}`, range);
        this.#npcs.push({ body, motion, unit, range, secondsLeft: 0 });
      }
    }
  }

  join(number: number): Player {
    const { body, motion, unit } = this.#spawn(String(number), this.#area);
    const player = { body, motion, unit, number, input: { move: { x: 0, y: 0 }, yaw: 0, fire: false } };
    this.#players.push(player);
    return player;
  }

  step(): void {
    for (const player of this.#players) rules.step(player, player.input, DT);
    for (const npc of this.#npcs) {
      if ((npc.secondsLeft -= DT) <= 0) npc.secondsLeft = setOff(npc, npc.range, this.#random);
      walk(npc, DT);
    }
  }

  publish(tick: number, truth: Float32Array): void {
    this.#state.tick = truth[0] = tick;
    for (const actor of this.actors) show(actor);
    for (const { number, body } of this.#players) {
      const at = truthAt(number);
      truth[at] = body.position.x;
      truth[at + 1] = body.position.y;
      truth[at + 2] = body.position.z;
      truth[at + 3] = body.yaw;
    }
  }

  #spawn(key: string, area: Area): Actor {
    const body = { position: standingPlace(area, this.#random), yaw: 0 };
    const actor = { body, motion: { velocity: { x: 0, y: 0, z: 0 } }, unit: new Unit() };
    show(actor);
    this.#state.units.set(key, actor.unit);
    this.actors.push(actor);
    return actor;
  }
}

/** Colyseus itself leaves out a field that has not changed. */
function show({ body, unit }: Actor): void {
  unit.x = toSteps(body.position.x);
  unit.z = toSteps(body.position.z);
  unit.yaw = toAngleSteps(body.yaw, 8);
}
