import type { InputRing } from '@fraynet/replication';
import { Detail, readOnlyRow, type EntityId, type GameLayout } from '@fraynet/schema';
import type { RemoteEntity } from '../interpolation/remote-entity.ts';
import type { View } from '../interpolation/view.ts';
import { ClientScene } from './client-scene.ts';
import { PredictedEntity } from './predicted-entity.ts';
import { PredictedEvents, type EventPorts } from './predicted-events.ts';

/** Nothing is sent of an entity at rest, so one that is left out of this many updates in a row has not changed. */
const QUIET_INTERVALS = 3;

export interface PredictionPorts extends EventPorts {
  onError(error: unknown): void;
  ownId(): EntityId;
  /** How long a correction takes to fade from what is drawn. */
  smoothMs(): number;
}

/**
 * Runs the player's own entity, and the near ones of predicted kinds, ahead of the server with the game's shared code.
 * Each state from the server is compared with what was predicted for its tick. If any differs, later ticks are rerun.
 */
export class Prediction {
  /** How often the prediction has turned out wrong in a component that the shared code writes. */
  corrections = 0;
  readonly own: PredictedEntity;
  readonly events: PredictedEvents;
  readonly #layout: GameLayout;
  readonly #inputs: InputRing;
  readonly #slot: number;
  readonly #view: View;
  readonly #ports: PredictionPorts;
  readonly #scene: ClientScene;
  /** Every predicted entity, the player's own included, in the order of their ids. */
  readonly #all: PredictedEntity[];
  readonly #others = new Map<RemoteEntity, PredictedEntity>();
  /** The entities for which a state has come since the last `reconcile`. */
  readonly #updated = new Set<PredictedEntity>();
  /** What the step is given. */
  readonly #input: Int32Array;
  readonly #inputView: object;
  #tick = 0;
  #drawnTime = 0;

  constructor(ring: InputRing, slot: number, view: View, ports: PredictionPorts) {
    const layout = (this.#layout = view.frame.layout);
    this.#inputs = ring;
    this.#slot = slot;
    this.#view = view;
    this.#ports = ports;
    const own = (this.own = new PredictedEntity(layout.player, Detail.owner, ring.size, () => ports.ownId()));
    const events = (this.events = new PredictedEvents(layout, ports));
    this.#all = [own];
    this.#scene = new ClientScene({ layout, view, own, predicted: this.#all, events });
    this.#input = new Int32Array(layout.input.laneCount);
    this.#inputView = layout.makeInputView(readOnlyRow(this.#input, 'input'));
  }

  /** Steps through the inputs up to `tick`. */
  runTo(tick: number): void {
    if (tick - this.#tick > this.#inputs.size) this.#restartAt(tick - this.#inputs.size);
    while (this.#tick < tick) this.#step(++this.#tick);
  }

  /** `time` is in ticks. What is drawn is a tick behind it, so that there are two states to be between. */
  draw(time: number): void {
    const smoothTicks = this.#ports.smoothMs() / this.#layout.tickMs;
    this.#drawnTime = time;
    for (const predicted of this.#all) predicted.draw(this.#fraction, time, smoothTicks);
    this.#view.frame.predictedTick = this.#tick - 1 + this.#fraction;
  }

  /** Takes the server's whole state of the player. */
  takeOwn(tick: number, lanes: Int32Array): void {
    this.own.learn(tick, lanes);
    this.#updated.add(this.own);
    this.events.noteState(tick);
  }

  /** Call after each record of an entity of a predicted kind. */
  takeOther(remote: RemoteEntity): void {
    if (remote.detail !== Detail.near) return;
    const predicted = this.#others.get(remote) ?? this.#add(remote);
    predicted.learn(remote.updatedTick, remote.newest);
    this.#updated.add(predicted);
  }

  noteBatch(): void {
    ClientScene.refresh(this.#scene);
  }

  /** Corrects the prediction with the batches that have come since the last call. */
  reconcile(): void {
    const hasOwnState = this.#updated.has(this.own);
    for (const [remote, predicted] of this.#others) this.#review(remote, predicted);
    if (this.#updated.size === 0) return;
    if (this.own.knownTick >= this.#tick && hasOwnState) this.#catchUp();
    else this.#correct();
    this.#updated.clear();
    if (hasOwnState) this.events.settle(this.own.knownTick, this.#tick);
  }

  get #fraction(): number {
    return Math.min(1, Math.max(0, this.#drawnTime - this.#tick));
  }

  #add(remote: RemoteEntity): PredictedEntity {
    const predicted = new PredictedEntity(remote.kind, Detail.near, this.#inputs.size, () => remote.id);
    predicted.drawn.set(remote.lanes);
    remote.predicted = predicted;
    this.#others.set(remote, predicted);
    this.#all.push(predicted);
    this.#all.sort((a, b) => a.entity.id - b.entity.id);
    return predicted;
  }

  #review(remote: RemoteEntity, predicted: PredictedEntity): void {
    const view = this.#view;
    const quietTick = this.own.knownTick - Math.ceil(QUIET_INTERVALS * view.frame.intervalTicks(Detail.near));
    if (remote.detail !== Detail.near || view.remotes.get(remote.id) !== remote) {
      remote.predicted = undefined;
      this.#others.delete(remote);
      this.#updated.delete(predicted);
      this.#all.splice(this.#all.indexOf(predicted), 1);
    } else if (quietTick > predicted.knownTick && remote.handle !== undefined) {
      predicted.knownTick = quietTick;
      this.#updated.add(predicted);
    }
  }

  /** The server has passed the prediction, as when the game is not calling `update`. Its state is shown as it is. */
  #catchUp(): void {
    const { own } = this;
    if (own.knownTick === this.#tick && own.firstTick <= this.#tick && own.compare() === 'wrong') this.corrections++;
    this.#restartAt(own.knownTick);
    for (const predicted of this.#all) predicted.draw(1, Infinity, 1);
  }

  #restartAt(tick: number): void {
    this.#tick = tick;
    for (const predicted of this.#all) predicted.restartAt(tick);
  }

  #correct(): void {
    let fromTick = Infinity;
    let isWrong = false;
    for (const predicted of this.#updated) {
      const { knownTick, firstTick } = predicted;
      if (knownTick > this.#tick) continue;
      if (this.#tick - knownTick >= this.#inputs.size) {
        predicted.restartAt(this.#tick);
        continue;
      }
      const comparison = knownTick < firstTick ? 'changed' : predicted.compare();
      if (comparison !== 'right') fromTick = Math.min(fromTick, knownTick);
      isWrong ||= comparison === 'wrong';
    }
    if (isWrong) this.corrections++;
    if (fromTick <= this.#tick) this.#replay(fromTick);
  }

  #replay(fromTick: number): void {
    this.events.rollBack(fromTick);
    for (const predicted of this.#all) {
      predicted.beginCorrection();
      predicted.rewindTo(fromTick);
    }
    for (let tick = fromTick + 1; tick <= this.#tick; tick++) this.#step(tick);
    for (const predicted of this.#all) predicted.endCorrection(this.#fraction, this.#drawnTime);
  }

  #step(tick: number): void {
    const { player, simulate, tickHz } = this.#layout;
    this.#scene.tick = tick;
    for (const predicted of this.#all) predicted.beginTick();
    for (const predicted of this.#all)
      if (predicted.kind === player && predicted.firstTick < tick) this.#stepPlayer(predicted, tick);
    try {
      simulate?.(this.#scene, 1 / tickHz);
    } catch (error) {
      this.#ports.onError(error);
    }
    for (const predicted of this.#all) predicted.endTick(tick);
  }

  /** Another player is taken to hold its last known input, but for the presses. */
  #stepPlayer(predicted: PredictedEntity, tick: number): void {
    const { inputComponent, step, tickHz } = this.#layout;
    const input = this.#input;
    if (predicted === this.own) {
      this.#inputs.copyTo(tick, input, this.#slot);
    } else if (inputComponent) {
      input.set(predicted.lanes.subarray(inputComponent.at, inputComponent.at + input.length));
      this.#view.frame.scratch.codec.fillGap(input, 1);
    }
    if (inputComponent) predicted.lanes.set(input, inputComponent.at);
    try {
      step(predicted.entity, this.#inputView, 1 / tickHz, this.#scene);
    } catch (error) {
      this.#ports.onError(error);
    }
  }
}
