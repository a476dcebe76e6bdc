// The game of the Colyseus baseline: who moves where, and who sees whom.
import type { StateView } from '@colyseus/schema';
import { depthIn, HALF_MAP_M, type Area } from '@fraynet/battle/area';
import { rules, type Mover } from '@fraynet/battle/game';
import { standingPlace } from '@fraynet/battle/map';
import { HERDS, setOff, walk } from '@fraynet/battle/npcs';
import { Random, type Interest } from '@fraynet/schema';
import { toAngleSteps, toSteps, truthAt, Unit, type Input, type State } from './protocol.ts';

const DT = 1 / rules.tickHz;
/** Views are refreshed as often as Fraynet chooses its tiers, and with the same hysteresis. */
const REFRESH_TICKS = 8;
const KEEP_FACTOR = 1.1;

interface Actor extends Mover {
  readonly unit: Unit;
}

interface Player extends Actor {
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

export interface Watcher {
  readonly actor: Actor;
  readonly view: StateView;
  /** Those in the view, each with the turn on which it was last found in sight. */
  readonly seen: Map<Actor, number>;
}

/** Keeps StateViews to what the game's interest settings put in sight, over a grid and on a stagger. */
export class GridViews {
  readonly #interest: Interest;
  readonly #cellM: number;
  readonly #side: number;
  readonly #cells: Actor[][];

  constructor(interest: Interest) {
    this.#interest = interest;
    this.#cellM = interest.far.radiusM * KEEP_FACTOR;
    // With a ring of empty cells round the map, every cell in use has eight neighbours.
    this.#side = Math.floor((2 * HALF_MAP_M) / this.#cellM) + 3;
    this.#cells = Array.from({ length: this.#side ** 2 }, () => []);
  }

  /** `turn` counts up by one with each call. */
  refresh(actors: readonly Actor[], watchers: readonly Watcher[], turn: number): void {
    if (turn % REFRESH_TICKS === 0) {
      for (const cell of this.#cells) cell.length = 0;
      for (const actor of actors) this.#cells[this.#cellOf(actor)].push(actor);
    }
    for (let index = turn % REFRESH_TICKS; index < watchers.length; index += REFRESH_TICKS)
      this.#look(watchers[index], turn);
  }

  #cellOf({ body: { position } }: Actor): number {
    const line = (metres: number): number => 1 + Math.floor((metres + HALF_MAP_M) / this.#cellM);
    return line(position.z) * this.#side + line(position.x);
  }

  #look({ actor: self, view, seen }: Watcher, turn: number): void {
    const { far, allAroundM, viewDegrees } = this.#interest;
    const { position, yaw } = self.body;
    const [aheadX, aheadZ] = [Math.sin(yaw), Math.cos(yaw)];
    const edgeCosine = Math.cos((viewDegrees * Math.PI) / 360);
    const home = this.#cellOf(self);
    for (let near = 0; near < 9; near++) {
      for (const actor of this.#cells[home + (Math.floor(near / 3) - 1) * this.#side + (near % 3) - 1]) {
        const dx = actor.body.position.x - position.x;
        const dz = actor.body.position.z - position.z;
        const distanceM = Math.sqrt(dx * dx + dz * dz);
        if (distanceM > this.#cellM) continue;
        if (distanceM > allAroundM && dx * aheadX + dz * aheadZ < edgeCosine * distanceM) continue;
        if (!seen.has(actor)) {
          if (distanceM > far.radiusM) continue;
          view.add(actor.unit);
        }
        seen.set(actor, turn);
      }
    }
    for (const [actor, seenTurn] of seen) {
      if (seenTurn === turn) continue;
      seen.delete(actor);
      view.remove(actor.unit);
    }
  }
}
