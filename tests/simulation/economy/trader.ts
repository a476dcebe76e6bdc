import type { Client, CommandError, CommandOutcome } from '@fraynet/client';
import { isRecord, layoutOf, type Input } from '@fraynet/schema';
import type { VirtualCluster, VirtualPlayer } from '@fraynet/testing';
import { Actor } from '../actor.ts';
import { BatchWatch } from './batch-watch.ts';
import { accountOf, COMMAND_LIMIT, game, hasRun, ROAM_M, TAP_TICKS, type EconomyGame } from './game.ts';
import { findSecrets, GUILD_ONLY, HIDDEN, isInGuild, markOf, SERVER_ONLY } from './secrets.ts';

const FRAME_MS = 33;
/** A frame's chance of a command. */
const COMMAND_CHANCE = 0.12;
const COMMANDS = layoutOf(game).commands.names;
/** How long a new client's spare tokens may take to reach it, on a thin link that loses a piece of them. */
const FIRST_SPARES_MS = 1000;
const SECRET_NAMES = new Map([
  [HIDDEN, "a hidden entity's"],
  [SERVER_ONLY, 'server-only'],
  [GUILD_ONLY, "the guild's"],
]);
const STILL: Input<EconomyGame> = { move: { x: 0, y: 0 }, tap: false };

interface SentCommand {
  readonly number: number;
  readonly name: string;
  /** Undefined while it waits for one. */
  outcome?: 'answered' | CommandError['reason'];
  outcomeMs: number;
  /** A power cut may have undone it, whatever its outcome says. */
  isExcused: boolean;
}

/** What one trader has been told about each of its commands, over all its logins. */
class CommandLog {
  readonly sent: SentCommand[] = [];

  add(name: string): SentCommand {
    const command = { number: this.sent.length + 1, name, outcomeMs: Infinity, isExcused: false };
    this.sent.push(command);
    return command;
  }

  count(outcome: SentCommand['outcome']): number {
    return this.sent.filter((command) => command.outcome === outcome).length;
  }

  /** The store has lost its writes from then on. A command that was answered before that still has to stand. */
  excuseSince(sinceMs: number): void {
    for (const command of this.sent) command.isExcused ||= command.outcomeMs >= sinceMs;
  }

  /** Compares the outcomes with the trader's `history.commands`, which says what has run. */
  faultsAgainst(history: readonly number[]): string[] {
    return this.sent.flatMap(({ number, name, outcome, isExcused }) => {
      const what = `command ${number} (${name})`;
      if (outcome === undefined) return `${what} hangs`;
      if (outcome === 'outcome-unknown' || isExcused) return [];
      if (hasRun(history, number))
        return outcome === 'answered' ? [] : `${what} ended as ${outcome}, and yet it stands`;
      return outcome === 'answered' ? `${what} was answered, and does not stand` : [];
    });
  }
}

/** An account that walks about and gives commands at random, and notes what it is told. */
export class Trader extends Actor<EconomyGame> {
  readonly commands = new CommandLog();
  /** By command: how many were answered with a yes. */
  readonly successes = new Map<string, number>();
  /** The sessions that ended though it had not left or logged in again, by reason. */
  readonly drops: string[] = [];
  /** The bells that its present session has heard. */
  bells: string[] = [];
  despawnedMules = 0;
  /** The pings that each of its logins has received, the present one last. */
  readonly pings: string[][] = [];
  taps = 0;
  /** Finding its own secret in its datagrams shows that the search for others' secrets works. */
  hasOwnSecret = false;
  readonly batches: BatchWatch;
  readonly isInGuild: boolean;
  readonly #mark: number;
  #tapTick = 0;
  #restFrames = 0;
  #heading = 0;

  constructor(cluster: VirtualCluster<EconomyGame>, index: number, report: (what: string) => void) {
    super(cluster, accountOf(index), report);
    this.#mark = markOf(index);
    this.isInGuild = isInGuild(index);
    this.batches = new BatchWatch(this.isInGuild, (what) => report(`${this.account} was sent ${what}`));
  }

  override update(): void {
    const { player } = this;
    if (player?.core.disconnect) {
      const { reason, detail } = player.core.disconnect;
      const heardForMs = (player.received.at(-1)?.atMs ?? 0) - (player.received.at(0)?.atMs ?? 0);
      const couldNotResume = reason === 'timed-out' && heardForMs < FIRST_SPARES_MS;
      if (player.core.replica?.hasOwnState && !couldNotResume) this.drops.push(`${reason} (${detail})`);
    }
    super.update();
  }

  login(): void {
    const { cluster } = this;
    // The earlier session must not go on to number commands below those of this one.
    if (this.player) this.player.input = () => STILL;
    const bells: string[] = (this.bells = []);
    const pings: string[] = [];
    const { random } = cluster;
    const player: VirtualPlayer<EconomyGame> = cluster.connect({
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
        client.onEvent('ping', ({ tick, stamp }) => pings.push(`${tick}:${stamp}`));
        client.onEvent('leftover', () => this.report('a handler that threw left an event behind'));
        client.onDespawn('mule', () => this.despawnedMules++);
      },
      input: (client) => this.#play(player, client),
    });
    player.clockRate = 1 + 0.002 * (random.next() - 0.5);
    player.onPayload = (payload) => findSecrets(payload, (mark) => this.#receiveSecret(mark));
    this.batches.watch(player.core);
    this.player = player;
    this.pings.push(pings);
  }

  #receiveSecret(mark: number): void {
    this.hasOwnSecret ||= mark === this.#mark;
    if (mark === this.#mark || (mark === GUILD_ONLY && this.isInGuild)) return;
    this.report(`${this.account} was sent ${SECRET_NAMES.get(mark) ?? "another's owner-only"} data`);
  }

  #play(player: VirtualPlayer<EconomyGame>, client: Client<EconomyGame>): Input<EconomyGame> {
    const { random } = this.cluster;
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
    const { components } = this.cluster.savedPlayer(this.account) ?? {};
    const saved = isRecord(components) && isRecord(components.history) ? components.history.commands : undefined;
    if (!Array.isArray(saved) || !hasRun(saved as number[], number))
      this.report(`purchase ${number} of ${this.account} is confirmed, and its record in the store lacks it`);
  }

  #command({ core }: VirtualPlayer<EconomyGame>): void {
    if (this.commands.sent.length + 1 >= COMMAND_LIMIT) return;
    const { random } = this.cluster;
    const command = this.commands.add(COMMANDS[Math.floor(COMMANDS.length * random.next())]);
    const { name, number } = command;
    core.command(name, { number, gold: 1 + Math.floor(20 * random.next()) }, (outcome: CommandOutcome) => {
      command.outcome = outcome.ok ? 'answered' : outcome.error.reason;
      command.outcomeMs = this.cluster.nowMs;
      if (!outcome.ok || outcome.value !== true) return;
      this.successes.set(name, (this.successes.get(name) ?? 0) + 1);
      if (name === 'buy' && !command.isExcused) this.#confirmPurchase(number);
    });
  }
}
