import { bytesOf, type RegionMessage } from '@fraynet/bus';
import { shapeOf, type EffectLayout } from '@fraynet/schema';
import type { EntityHandle } from './entities.ts';
import type { Turn } from './game-calls.ts';
import { BacklogError } from './kept-mail.ts';
import type { RegionState } from './region-state.ts';
import { Act } from './witness.ts';

/** Also ends a chain of effects that cause each other without end. */
const MAX_PER_TICK = 1 << 16;

interface EffectsParts {
  readonly state: RegionState;
  readonly deliveries: { deliver(message: RegionMessage): Turn };
}

/** A tick's effects. They wait until the systems have run, wherever their entities are, so a border changes little. */
export class Effects {
  readonly #parts: EffectsParts;
  readonly #waiting: (() => Turn)[] = [];
  #countedTick = 0;
  #count = 0;

  constructor(parts: EffectsParts) {
    this.#parts = parts;
  }

  get isEmpty(): boolean {
    return this.#waiting.length === 0;
  }

  send({ name, index, payload, durable }: EffectLayout, entity: EntityHandle, data: unknown): void {
    const { state, deliveries } = this.#parts;
    const lanes = payload.store(data).slice();
    state.witness?.act(Act.effect, index, entity.id, lanes);
    if (durable) this.#checkRoom(name, entity);
    const effect = { name, shape: shapeOf(payload.field), lanes: bytesOf(lanes) };
    const promise = durable ? { account: state.accountOf(entity), tick: state.time.tick } : {};
    const { migration } = state.version;
    this.later(() => deliveries.deliver({ entity: entity.id, hops: 0, effect, migration, ...promise }));
  }

  /** Runs `call` in its turn among the tick's effects. */
  later(call: () => Turn): void {
    const { time } = this.#parts.state;
    if (this.#countedTick !== time.tick) this.#count = 0;
    this.#countedTick = time.tick;
    if (this.#count >= MAX_PER_TICK) throw new RangeError(`a tick has at most ${MAX_PER_TICK} effects`);
    this.#count++;
    this.#waiting.push(call);
    time.undo?.push(() => {
      this.#waiting.pop();
      this.#count--;
    });
  }

  *flush(): Turn {
    for (const call of this.#waiting) yield* call();
    this.#waiting.length = 0;
  }

  /** A durable effect is never dropped, so under a backlog it is refused here, while its cause can still be undone. */
  #checkRoom(name: string, entity: EntityHandle): void {
    const { state } = this.#parts;
    const { backlogged } = state.conditions;
    state.kept.checkRoom(`effects.${name}`, { entity: entity.id, account: state.accountOf(entity) });
    const region = backlogged.length > 0 ? state.regionOf(entity.id) : undefined;
    if (region !== undefined && backlogged.includes(region))
      throw new BacklogError(`too many effects wait for region ${region} or for the store; try again later`);
  }
}
