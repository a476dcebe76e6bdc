import type { Client, CommandOutcome } from '@fraynet/client';
import type { Input } from '@fraynet/schema';
import type { VirtualCluster } from '../virtual-cluster.ts';
import type { VirtualPlayer } from '../virtual-player.ts';
import { ROAM_M, type Market } from './market-game.ts';

const FRAME_MS = 33;
/** A frame's chance of a command. */
const COMMAND_CHANCE = 0.08;
const LOGIN_AGAIN_MS = 500;
const STILL: Input<Market> = { move: { x: 0, y: 0 } };

/** One account, which plays through as many logins as it takes, and notes what it is told. */
export class Trader {
  readonly account: string;
  player: VirtualPlayer<Market> | undefined;
  isActive = true;
  /** Commands with no outcome yet. */
  pending = 0;
  readonly purchases = { confirmed: 0, unknown: 0 };
  gifts = 0;
  /** The sessions that ended though it had not left or logged in again, by reason. */
  readonly drops: string[] = [];
  /** Of its present session. */
  bells: string[] = [];
  despawnedMules = 0;
  readonly #cluster: VirtualCluster<Market>;
  #commands = 0;
  #loginMs = 0;
  #heading = 0;

  constructor(cluster: VirtualCluster<Market>, account: string) {
    this.#cluster = cluster;
    this.account = account;
  }

  /** Call often. */
  update(): void {
    const { nowMs } = this.#cluster;
    const disconnect = this.player?.core.disconnect;
    if (disconnect) {
      if (this.player?.core.replica?.hasOwnState) this.drops.push(`${disconnect.reason} (${disconnect.detail})`);
      this.player = undefined;
      this.#loginMs = nowMs + LOGIN_AGAIN_MS;
    }
    if (!this.player && nowMs >= this.#loginMs) this.login();
  }

  /** With a session under way, this one replaces it. */
  login(): void {
    const cluster = this.#cluster;
    // The earlier session must not go on to number commands below those of this one.
    if (this.player) this.player.input = () => STILL;
    const bells: string[] = (this.bells = []);
    const player: VirtualPlayer<Market> = cluster.connect({
      account: this.account,
      frameMs: FRAME_MS,
      link: { delayMs: 5 + 40 * cluster.random.next() },
      onJoin: (client) => {
        client.onEvent('bell', ({ mule, tick }) => bells.push(`${mule ?? 0}@${tick}`));
        client.onDespawn('mule', () => this.despawnedMules++);
      },
      input: (client) => this.#play(player, client),
    });
    this.player = player;
  }

  leave(awayMs: number): void {
    if (this.player?.core.isInWorld !== true) return;
    this.player.client.close();
    this.player = undefined;
    this.#loginMs = this.#cluster.nowMs + awayMs;
  }

  #play(player: VirtualPlayer<Market>, client: Client<Market>): Input<Market> {
    const { random } = this.#cluster;
    if (!this.isActive) return STILL;
    if (random.next() < COMMAND_CHANCE && player.core.isInWorld) this.#command(player);
    const { x, z } = client.self.body.position;
    const isAstray = Math.max(Math.abs(x), Math.abs(z)) > ROAM_M;
    this.#heading = isAstray ? Math.atan2(-x, -z) : this.#heading + random.next() - 0.5;
    return { move: { x: Math.sin(this.#heading), y: Math.cos(this.#heading) } };
  }

  #command({ core }: VirtualPlayer<Market>): void {
    const { random } = this.#cluster;
    const name = (['buy', 'give', 'poke'] as const)[Math.floor(3 * random.next())];
    const amount = 1 + Math.floor(20 * random.next());
    this.pending++;
    core.command(name, { number: ++this.#commands, price: amount, gold: amount }, (outcome: CommandOutcome) => {
      const isYes = outcome.ok && outcome.value === true;
      this.pending--;
      if (name === 'give' && isYes) this.gifts++;
      if (name === 'buy' && isYes) this.purchases.confirmed++;
      if (name === 'buy' && !outcome.ok && outcome.error.reason === 'outcome-unknown') this.purchases.unknown++;
    });
  }
}
