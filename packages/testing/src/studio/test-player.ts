import { ConnectError, type Client } from '@fraynet/client';
import { checkKeys, checkNumber, layoutOf, type Game, type Input } from '@fraynet/schema';
import type { VirtualCluster } from '../virtual-cluster.ts';
import type { VirtualPlayer } from '../virtual-player.ts';
import type { TestInput, TestJoinOptions, TestLink, TestPlayer } from './api.ts';
import { findEntity } from './server-entities.ts';

const MAX_DELAY_MS = 60_000;

/** A virtual player as a studio's test handles it. */
export class StudioPlayer<G extends Game> implements TestPlayer<G> {
  input: TestInput<G>;
  readonly #cluster: VirtualCluster<G>;
  readonly #player: VirtualPlayer<G>;
  readonly #atRest: object;
  #link: TestLink;
  #pressed: object = {};

  constructor(cluster: VirtualCluster<G>, game: G, options: TestJoinOptions<G>) {
    checkKeys('join', options, ['account', 'data', 'input', 'link']);
    const { account, data, input = {}, link = {} } = options;
    const fields = layoutOf(game).input;
    this.input = input;
    this.#cluster = cluster;
    this.#link = link;
    this.#atRest = fields.load(new Int32Array(fields.laneCount), 0);
    const own = { link: faultsOf(link), input: () => this.#nextInput(), listsDatagrams: false };
    this.#player = cluster.connect({ account, data, game, ...own });
  }

  get account(): string {
    return this.#player.account;
  }

  get client(): Client<G> {
    return this.#player.client;
  }

  get entity(): TestPlayer<G>['entity'] {
    const found = findEntity(this.#cluster, this.client.self.id);
    if (found) return found.entity as TestPlayer<G>['entity'];
    throw new Error(`no zone has ${this.account}: it has left the world, or its region is down`);
  }

  get link(): TestLink {
    return this.#link;
  }

  set link(link: TestLink) {
    this.#player.link = faultsOf(link);
    this.#link = link;
  }

  /** Throws if it never will. */
  hasJoined(): boolean {
    const { disconnect, isInWorld } = this.#player.core;
    if (disconnect) throw new ConnectError(disconnect);
    return isInWorld;
  }

  press(button: PropertyKey): void {
    this.#pressed = { ...this.#pressed, [button]: true };
  }

  #nextInput(): Input<G> {
    const held: object = typeof this.input === 'function' ? this.input(this.client) : this.input;
    const input = { ...this.#atRest, ...held, ...this.#pressed };
    this.#pressed = {};
    return input as Input<G>;
  }
}

function faultsOf(link: TestLink): VirtualPlayer<Game>['link'] {
  checkKeys('link', link, ['rttMs', 'jitterMs', 'loss']);
  return {
    delayMs: checkNumber('link.rttMs', link.rttMs ?? 20, 0, MAX_DELAY_MS) / 2,
    jitterMs: checkNumber('link.jitterMs', link.jitterMs ?? 0, 0, MAX_DELAY_MS),
    loss: checkNumber('link.loss', link.loss ?? 0, 0, 1),
  };
}
