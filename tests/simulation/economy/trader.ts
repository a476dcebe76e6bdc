import type { Client, CommandOutcome } from '@fraynet/client';
import { isRecord, layoutOf, type Input } from '@fraynet/schema';
import type { VirtualCluster, VirtualPlayer } from '@fraynet/testing';
import { CommandLog } from './command-log.ts';
import { accountOf, COMMAND_LIMIT, hasRun, market, ROAM_M, TAP_TICKS, type Market } from './market-game.ts';
import { findSecrets, HIDDEN, markOf, SERVER_ONLY } from './secrets.ts';

const FRAME_MS = 33;
/** A frame's chance of a command. */
const COMMAND_CHANCE = 0.12;
const COMMANDS = layoutOf(market).commands.names;
const LOGIN_AGAIN_MS = 500;
/** How long a new client's spare tokens may take to reach it, on a thin link that loses a piece of them. */
const FIRST_SPARES_MS = 1000;
const STILL: Input<Market> = { move: { x: 0, y: 0 }, tap: false };

/** One account, which plays through as many logins as it takes, and notes what it is told. */
export class Trader {
  readonly account: string;
  player: VirtualPlayer<Market> | undefined;
  isActive = true;
  readonly commands = new CommandLog();
  /** By command: how many were answered with a yes. */
  readonly successes = new Map<string, number>();
  /** The sessions that ended though it had not left or logged in again, by reason. */
  readonly drops: string[] = [];
  /** Of its present session. */
  bells: string[] = [];
  despawnedMules = 0;
  /** Of each of its logins, the present one last. */
  readonly letters: string[][] = [];
  /** How many it has made. */
  taps = 0;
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
    const { player } = this;
    if (player?.core.disconnect) {
      const { reason, detail } = player.core.disconnect;
      const heardForMs = (player.received.at(-1)?.atMs ?? 0) - (player.received.at(0)?.atMs ?? 0);
      const couldNotResume = reason === 'timed-out' && heardForMs < FIRST_SPARES_MS;
      if (player.core.replica?.hasOwnState && !couldNotResume) this.drops.push(`${reason} (${detail})`);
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
        client.onEvent('leftover', () => this.#report('a handler that threw left an event behind'));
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

  /** A purchase returns `world.save`, so the player's record must have it by the time of its reply. */
  #confirmPurchase(number: number): void {
    const { components } = this.#cluster.savedPlayer(this.account) ?? {};
    const saved = isRecord(components) && isRecord(components.history) ? components.history.commands : undefined;
    if (!Array.isArray(saved) || !hasRun(saved as number[], number))
      this.#report(`purchase ${number} of ${this.account} is confirmed, and its record in the store lacks it`);
  }

  #command({ core }: VirtualPlayer<Market>): void {
    if (this.commands.sent.length + 1 >= COMMAND_LIMIT) return;
    const { random } = this.#cluster;
    const command = this.commands.add(COMMANDS[Math.floor(COMMANDS.length * random.next())]);
    const { name, number } = command;
    core.command(name, { number, gold: 1 + Math.floor(20 * random.next()) }, (outcome: CommandOutcome) => {
      command.outcome = outcome.ok ? 'answered' : outcome.error.reason;
      command.outcomeMs = this.#cluster.nowMs;
      if (!outcome.ok || outcome.value !== true) return;
      this.successes.set(name, (this.successes.get(name) ?? 0) + 1);
      if (name === 'buy' && !command.isExcused) this.#confirmPurchase(number);
    });
  }
}
