import { bytesOf, lanesOf, type Effect } from '@fraynet/proto';
import { Migration, shapeOf, type Named } from '@fraynet/schema';
import type { Handlers } from '@fraynet/world';
import type { EntityHandle } from './entities.ts';
import type { HandlerFaults } from './handler-faults.ts';
import type { RegionOutput } from './region-output.ts';
import type { RegionState } from './region-state.ts';
import { Act } from './witness.ts';

/** Also ends a chain of effects that cause each other without end. */
const MAX_PER_TICK = 1 << 16;

export interface EffectsParts {
  readonly state: RegionState;
  readonly handlers: Handlers;
  readonly output: RegionOutput;
  readonly faults: HandlerFaults;
  readonly world: object;
}

/** Runs each effect where its entity is owned. Those for the region's own wait too, so that a border changes little. */
export class Effects {
  readonly #parts: EffectsParts;
  readonly #waiting: (() => void)[] = [];
  #countedTick = 0;
  #count = 0;

  constructor(parts: EffectsParts) {
    this.#parts = parts;
  }

  send(effect: Named, entity: EntityHandle, data: unknown): void {
    const { state, output } = this.#parts;
    const lanes = effect.payload.store(data).slice();
    state.witness?.act(Act.effect, effect.index, entity.id, lanes);
    const region = state.regionOf(entity.id);
    if (region === undefined) {
      this.later(() => this.#run(effect, entity, lanes));
    } else {
      this.#countOne();
      const body = { name: effect.name, shape: shapeOf(effect.payload.field), lanes: bytesOf(lanes) };
      output.mail(region, { entity: entity.id, hops: 0, effect: body });
    }
  }

  /** Takes one from another region, whose zone may run another version of the game. Throws if it is malformed. */
  receive(entity: EntityHandle, { name, shape, lanes }: Effect): void {
    const { layout, onLoss } = this.#parts.state;
    const effect = layout.effects.find(name);
    if (!effect?.payload.field) {
      onLoss(`effects.${name}`);
      return;
    }
    const migration = new Migration(shape, effect.payload.field, (path) => onLoss(`effects.${name}${path}`));
    this.#run(effect, entity, migration.convert(lanesOf(lanes), 0));
  }

  /** Runs `call` in its turn among the tick's effects. */
  later(call: () => void): void {
    this.#countOne();
    this.#waiting.push(call);
  }

  flush(): void {
    for (const call of this.#waiting) call();
    this.#waiting.length = 0;
  }

  #countOne(): void {
    const { tick } = this.#parts.state.time;
    if (this.#countedTick !== tick) this.#count = 0;
    this.#countedTick = tick;
    if (++this.#count > MAX_PER_TICK) throw new RangeError(`a tick has at most ${MAX_PER_TICK} effects`);
  }

  #run({ name, payload }: Named, entity: EntityHandle, lanes: Int32Array): void {
    const { faults, handlers, world } = this.#parts;
    if (!entity.alive) return;
    faults.guard(`effects.${name}`, { entity: entity.id }, () =>
      handlers.effects[name](world, entity, payload.load(lanes)),
    );
  }
}
