import type { Client, CommandOutcome } from '@fraynet/client';
import { isRecord, type Input } from '@fraynet/schema';
import type { VirtualCluster } from '../virtual-cluster.ts';
import type { VirtualPlayer } from '../virtual-player.ts';
import { accountOf, ROAM_M, TAP_TICKS, type Market } from './market-game.ts';
import { findSecrets, HIDDEN, markOf, SERVER_ONLY } from './secrets.ts';

const FRAME_MS = 33;
/** A frame's chance of a command. */
const COMMAND_CHANCE = 0.08;
const LOGIN_AGAIN_MS = 500;
const STILL: Input<Market> = { move: { x: 0, y: 0 }, tap: false };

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
  /** Of each of its logins, the present one last. */
  readonly letters: string[][] = [];
  /** How many it has made. */
  taps = 0;
  commands = 0;
  /** That its own has come shows that secrets can be found. */
  hasOwnSecret = false;
  readonly #cluster: VirtualCluster<Market>;
  readonly #mark: number;
  readonly #report: (what: string) => void;
  #tapTick = 0;
  #restFrames = 0;
  #loginMs = 0;
  #heading = 0;

  constructor(cluster: VirtualCluster<Market>, index: number, report: (what: string) => void) {
    this.#cluster = cluster;
    this.#mark = markOf(index);
    this.#report = report;
    this.account = accountOf(index);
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
    const letters: string[] = [];
    const { random } = cluster;
    const player: VirtualPlayer<Market> = cluster.connect({
      account: this.account,
      frameMs: FRAME_MS,
      link: {
        delayMs: 5 + 40 * random.next(),
        jitterMs: 20 * random.next(),
        loss: 0.02 * random.next(),
        duplicates: 0.02,
      },
      onJoin: (client) => {
        client.onEvent('bell', ({ mule, tick }) => bells.push(`${mule ?? 0}@${tick}`));
        client.onEvent('letter', ({ tick, stamp }) => letters.push(`${tick}:${stamp}`));
        client.onDespawn('mule', () => this.despawnedMules++);
      },
      input: (client) => this.#play(player, client),
    });
    player.clockRate = 1 + 0.002 * (random.next() - 0.5);
    player.onPayload = (payload) => findSecrets(payload, (mark) => this.#receiveSecret(mark));
    this.player = player;
    this.letters.push(letters);
  }

  /** Its program dies with no goodbye, and is started again. */
  crash(awayMs: number): void {
    const { player } = this;
    if (player?.core.isInWorld !== true) return;
    player.link = { delayMs: 0, loss: 1 };
    this.leave(awayMs);
  }

  leave(awayMs: number): void {
    if (this.player?.core.isInWorld !== true) return;
    this.player.quit();
    this.player = undefined;
    this.#loginMs = this.#cluster.nowMs + awayMs;
  }

  #receiveSecret(mark: number): void {
    this.hasOwnSecret ||= mark === this.#mark;
    if (mark === this.#mark) return;
    const what = mark === HIDDEN ? "a hidden entity's" : mark === SERVER_ONLY ? 'server-only' : "another's owner-only";
    this.#report(`${this.account} was sent ${what} data`);
  }

  #play(player: VirtualPlayer<Market>, client: Client<Market>): Input<Market> {
    const { random } = this.#cluster;
    if (!this.isActive) return STILL;
    if (random.next() < COMMAND_CHANCE && player.core.isInWorld) this.#command(player);
    const { x, z } = client.self.body.position;
    const isAstray = Math.max(Math.abs(x), Math.abs(z)) > ROAM_M;
    this.#heading = isAstray ? Math.atan2(-x, -z) : this.#heading + random.next() - 0.5;
    // A press waits for the next tick that the client runs, which after a stop may be just before the next press.
    const tap = --this.#restFrames <= 0 && client.stats.tick >= this.#tapTick + 2 * TAP_TICKS;
    if (tap) [this.#tapTick, this.#restFrames, this.taps] = [client.stats.tick, 2 * TAP_TICKS, this.taps + 1];
    return { move: { x: Math.sin(this.#heading), y: Math.cos(this.#heading) }, tap };
  }

  #confirmPurchase(): void {
    const { components } = this.#cluster.savedPlayer(this.account) ?? {};
    const saved = isRecord(components) && isRecord(components.purse) ? Number(components.purse.purchases) : 0;
    if (saved < ++this.purchases.confirmed)
      this.#report(`${this.account} has ${this.purchases.confirmed} confirmed purchases, and the store has ${saved}`);
  }

  #command({ core }: VirtualPlayer<Market>): void {
    const { random } = this.#cluster;
    const name = (['buy', 'give', 'poke'] as const)[Math.floor(3 * random.next())];
    const amount = 1 + Math.floor(20 * random.next());
    this.pending++;
    core.command(name, { number: ++this.commands, price: amount, gold: amount }, (outcome: CommandOutcome) => {
      const isYes = outcome.ok && outcome.value === true;
      this.pending--;
      if (name === 'give' && isYes) this.gifts++;
      if (name === 'buy' && isYes) this.#confirmPurchase();
      if (name === 'buy' && !outcome.ok && outcome.error.reason === 'outcome-unknown') this.purchases.unknown++;
    });
  }
}
