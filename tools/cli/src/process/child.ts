// Runs another fraynet command in a process of its own, as `cluster`, `dev --watch` and `bots --workers` do. Both ends
// of the channel between the two are here: `Child` is the parent's, and `tellParent` and `awaitTurn` are the child's.
import { once } from 'node:events';
import { join } from 'node:path';
import type { BotProgress, ProcessRecord } from '@fraynet/bots';
import { spawnTethered, type TetheredProcess } from '@fraynet/programs';
import type { LogOutput } from '@fraynet/telemetry';
import { packageRoot, writeLogLine } from '@fraynet/telemetry/adapters';
import { variablesOf } from '../settings/resolve-settings.ts';
import type { SettingTexts } from '../settings/table.ts';
import { outsideStatus, type Status } from './status.ts';

/** Process managers open the same channel, so its being there does not show that a parent listens. */
const SUPERVISED_VARIABLE = 'FRAYNET_SUPERVISED';
/** Set for a child that must not touch the store before its parent says so. */
const TURN_VARIABLE = 'FRAYNET_AWAITS_TURN';

/** What a child can tell its parent. A message has one of these. */
interface News {
  readonly status: Status;
  /** The error that it is about to end with. */
  readonly failure: string;
  /** It has loaded its game, and waits for its turn. */
  readonly isLoaded: true;
  /** The store has turned out to be its world's. */
  readonly hasOpenedWorld: true;
  /** A `dev` under `--watch` is ready. The next version of the game keeps the ports that it chose. */
  readonly serving: { readonly hints: string; readonly ports: SettingTexts };
  // The rest come from a worker of a load test.
  readonly progress: BotProgress;
  /** Where its bots are: the bytes of a Float32Array, as base64. */
  readonly places: string;
  readonly isWarm: true;
  readonly record: ProcessRecord;
}

interface ChildOptions {
  readonly awaitsTurn?: boolean;
  readonly env?: NodeJS.ProcessEnv;
  readonly execArgv?: readonly string[];
}

/** It does not outlive this process. */
export class Child {
  readonly name: string;
  /** Resolves when it ends, to the error that it reported or else to how it ended. */
  readonly ended: Promise<string>;
  readonly loaded: Promise<unknown>;
  readonly openedWorld: Promise<unknown>;
  /** The last that it reported. */
  status: Status;
  failure: string | undefined;
  running = true;
  /** It has ended with code 0, as after a drain. */
  succeeded = false;
  readonly #process: TetheredProcess;

  constructor(name: string, command: string, texts: SettingTexts, output: LogOutput, options: ChildOptions = {}) {
    // Settings go by variable, since anyone can read a command line, and a NATS URL may hold a password.
    const env: NodeJS.ProcessEnv = {
      ...process.env,
      ...variablesOf(texts),
      ...options.env,
      [SUPERVISED_VARIABLE]: '1',
    };
    env[TURN_VARIABLE] = options.awaitsTurn ? '1' : undefined;
    const args = [...(options.execArgv ?? []), join(packageRoot(), 'dist', 'cli.js'), command];
    this.#process = spawnTethered(process.execPath, args, {
      env,
      ipc: true,
      onLine: (line) => writeLogLine(output, line),
    });

    const { child, exited } = this.#process;
    this.name = name;
    this.status = outsideStatus(name, child.pid ?? 0);
    this.on('status', (status) => (this.status = { ...status, name }));
    this.on('failure', (failure) => (this.failure = failure));
    this.loaded = new Promise((resolve) => this.on('isLoaded', resolve));
    this.openedWorld = new Promise((resolve) => this.on('hasOpenedWorld', resolve));
    this.ended = exited.then((how) => {
      this.running = false;
      this.succeeded = child.exitCode === 0;
      this.status = { ...this.status, ready: false, gauges: {} };
      return this.failure ?? `${name} ended with ${how}`;
    });
  }

  on<Key extends keyof News>(key: Key, listener: (news: News[Key]) => unknown): void {
    this.#process.child.on('message', (message: News) => {
      if (key in message) listener(message[key]);
    });
  }

  /** A channel that has closed is no error here, as `ended` tells of that. */
  send(message: object): void {
    this.#process.child.send(message, () => undefined);
  }

  /** Lets one that awaits its turn go on. */
  proceed(): void {
    this.send({ proceed: true });
  }

  stop(): Promise<void> {
    return this.#process.stop();
  }

  /** Stops it. If it did not stop in good order, as when it could not save, this resolves to the reason. */
  async stopAndCheck(): Promise<string | undefined> {
    const wasRunning = this.running;
    await this.stop();
    const reason = await this.ended;
    // One that has yet to listen for the signal has done nothing that needs saving.
    const wasStarting = this.#process.child.signalCode === 'SIGINT';
    return wasRunning && !this.succeeded && !wasStarting ? reason : undefined;
  }
}

/** Whether this process is a child. A child leaves progress, summaries and its last error for its parent to show. */
export const supervised = process.env[SUPERVISED_VARIABLE] === '1' && process.send !== undefined;

/** Resolves once the message is sent, or the parent is found gone. */
export function tellParent(message: Partial<News>): Promise<void> {
  return new Promise((resolve) => process.send?.(message, undefined, undefined, () => resolve()));
}

/** If it has to wait for its turn, says that the game has loaded, and resolves once the parent lets it go on. */
export async function awaitTurn(): Promise<void> {
  if (!supervised || process.env[TURN_VARIABLE] !== '1') return;
  await Promise.all([once(process, 'message'), tellParent({ isLoaded: true })]);
}
