import { Detail, readOnlyRow, type EntityId, type GameLayout, type KindLayout, type Vec3 } from '@fraynet/schema';
import type { RemoteEntity } from '../interpolation/remote-entity.ts';
import type { View } from '../interpolation/view.ts';
import type { PredictedEntity } from './predicted-entity.ts';
import type { PredictedEvents } from './predicted-events.ts';

interface Placed {
  readonly kind: KindLayout;
  readonly lanes: Int32Array;
  readonly entity: { readonly id: EntityId };
}

interface SceneParts {
  readonly layout: GameLayout;
  readonly view: View;
  readonly own: PredictedEntity;
  /** Every predicted entity, the player's own included, in the order of their ids. */
  readonly predicted: readonly PredictedEntity[];
  readonly events: PredictedEvents;
}

/** What a game's shared code sees as a `Scene` on a client: those that it predicts, and the rest of its near tier. */
export class ClientScene {
  tick = 0;
  readonly #parts: SceneParts;
  /** Those that are not predicted, as the server last sent them. Undefined until asked for after each batch. */
  #bystanders: Placed[] | undefined;
  readonly #standIns = new WeakMap<RemoteEntity, Placed>();

  constructor(parts: SceneParts) {
    this.#parts = parts;
  }

  /** Call after each batch. It is static so that the game, which is given the scene, does not see it. */
  static refresh(scene: ClientScene): void {
    scene.#bystanders = undefined;
  }

  all(name: string): object[] {
    const kind = this.#parts.layout.predictedKind(name);
    return this.#running().flatMap((predicted) => (predicted.kind === kind ? predicted.entity : []));
  }

  within(centre: Readonly<Vec3>, radiusM: number, name?: string): object[] {
    const kind = name === undefined ? undefined : this.#parts.layout.kinds.named(name);
    return this.#everyone()
      .filter((placed) => placed.kind === (kind ?? placed.kind))
      .map((placed) => ({ entity: placed.entity, distanceM: distanceTo(placed, centre) }))
      .filter(({ distanceM }) => distanceM <= radiusM)
      .sort((a, b) => a.distanceM - b.distanceM || a.entity.id - b.entity.id)
      .map(({ entity }) => entity);
  }

  owns({ id }: Placed['entity']): boolean {
    return this.#running().some(({ entity, kind }) => entity.id === id && kind.isPredicted);
  }

  emit(name: string, { id }: Placed['entity'], data: unknown = {}): void {
    const { layout, own, events } = this.#parts;
    const event = layout.events.named(name);
    const lanes = event.payload.store(data);
    if (!event.predicted) return;
    const { audience } = event;
    const source = this.#everyone().find(({ entity }) => entity.id === id);
    const isInEarshot =
      typeof audience === 'object' &&
      source !== undefined &&
      distanceTo(source, own.positionInto({ x: 0, y: 0, z: 0 })) <= audience.withinM;
    if (audience === 'everyone' || source === own || isInEarshot) events.predict(event, lanes, this.tick);
  }

  #running(): PredictedEntity[] {
    return this.#parts.predicted.filter(({ firstTick }) => firstTick < this.tick);
  }

  #everyone(): Placed[] {
    this.#bystanders ??= [...this.#parts.view.remotes.values()]
      .filter(({ detail, kind }) => detail === Detail.near && !kind.isPredicted)
      .map((remote) => this.#standInFor(remote));
    return [...this.#running(), ...this.#bystanders];
  }

  #standInFor(remote: RemoteEntity): Placed {
    const { id, kind, newest: lanes } = remote;
    const known = this.#standIns.get(remote);
    known?.lanes.set(lanes);
    if (known) return known;
    const views = kind.views(readOnlyRow(lanes, `an entity of the kind ${kind.name}`), kind.countAt[Detail.near]);
    const standIn = { kind, lanes, entity: Object.freeze({ id, kind: kind.name, ...views }) };
    this.#standIns.set(remote, standIn);
    return standIn;
  }
}

/** The same arithmetic as the server's, so that both put an entity on the same side of a radius. */
function distanceTo({ kind: { axes }, lanes }: Placed, { x, y, z }: Readonly<Vec3>): number {
  const dx = axes[0].toValue(lanes[0]) - x;
  const dy = axes[1].toValue(lanes[1]) - y;
  const dz = axes[2].toValue(lanes[2]) - z;
  return Math.sqrt(dx * dx + dy * dy + dz * dz);
}
