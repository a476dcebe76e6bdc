// The child's end of the channel to the `cluster` or `dev` that started it.
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { spawnTethered, type TetheredProcess } from '@fraynet/programs';
import type { LogOutput } from '@fraynet/telemetry';
import { packageRoot, writeLogLine } from '@fraynet/telemetry/adapters';
import { CONFIG_VARIABLE } from '../settings/resolve-settings.ts';
import { SETTING_NAMES, variableOf, type SettingTexts } from '../settings/table.ts';
import { outsideStatus, type NamedStatus, type Status } from './status.ts';

/** Process managers open the same channel, so its being there is not enough. */
export const SUPERVISED_VARIABLE = 'FRAYNET_SUPERVISED';

/** Set for a child that must not touch the store before its parent says so. */
export const TURN_VARIABLE = 'FRAYNET_AWAITS_TURN';

/** What a `dev` under `--watch` says once it is ready. */
export interface Serving {
  readonly hints: string;
  /** Those that it chose, for the next version to keep. */
  readonly ports: SettingTexts;
}

export type ChildMessage =
  | { readonly status: Status }
  | { readonly failure: string }
  | { readonly isLoaded: true }
  | { readonly hasOpenedWorld: true }
  | { readonly serving: Serving };

/** A supervised process leaves progress, summaries and its last error for its parent to show. */
export const supervised = process.env[SUPERVISED_VARIABLE] === '1' && process.send !== undefined;

/** Resolves once the message is sent, or the parent is found gone. */
export function tellParent(message: ChildMessage): Promise<void> {
  return new Promise((resolve) => {
    process.send?.(message, undefined, undefined, () => {
      resolve();
    });
  });
}

/** If it has to wait for its turn, says that the game has loaded, and resolves once the parent lets it go on. */
export async function awaitTurn(): Promise<void> {
  if (!supervised || process.env[TURN_VARIABLE] !== '1') return;
  await Promise.all([once(process, 'message'), tellParent({ isLoaded: true })]);
}

/** Another fraynet command in a process of its own, which does not outlive this one. */
export class Child {
  readonly name: string;
  /** Resolves when it ends, to the error that it reported or else to how it ended. */
  readonly ended: Promise<string>;
  /** Resolves when one that awaits its turn has loaded its game, and waits for `proceed`. */
  readonly loaded: Promise<undefined>;
  /** Resolves when the store has turned out to be its world's. */
  readonly openedWorld: Promise<undefined>;
  /** The last that it reported. */
  status: NamedStatus;
  running = true;
  /** It has ended with code 0, as after a drain. */
  succeeded = false;
  readonly #process: TetheredProcess;

  constructor(name: string, command: string, texts: SettingTexts, output: LogOutput, { awaitsTurn = false } = {}) {
    // Settings go by variable, since anyone can read a command line, and a NATS URL may hold a password.
    const env: NodeJS.ProcessEnv = { ...process.env, [CONFIG_VARIABLE]: undefined, [SUPERVISED_VARIABLE]: '1' };
    env[TURN_VARIABLE] = awaitsTurn ? '1' : undefined;
    for (const setting of SETTING_NAMES) env[variableOf(setting)] = texts[setting];
    this.#process = spawnTethered(process.execPath, [join(packageRoot(), 'dist', 'cli.js'), command], {
      env,
      ipc: true,
    });

    const { child, exited } = this.#process;
    let failure: string | undefined;
    this.name = name;
    this.status = { ...outsideStatus(child.pid ?? 0), name };
    child.on('message', (message: ChildMessage) => {
      if ('failure' in message) failure = message.failure;
      else if ('status' in message) this.status = { ...message.status, name };
    });
    const onceItSays = (news: 'isLoaded' | 'hasOpenedWorld'): Promise<undefined> =>
      new Promise((resolve) => {
        child.on('message', (message: ChildMessage) => {
          if (news in message) resolve(undefined);
        });
      });
    this.loaded = onceItSays('isLoaded');
    this.openedWorld = onceItSays('hasOpenedWorld');
    if (child.stderr !== null) {
      createInterface({ input: child.stderr }).on('line', (line) => {
        writeLogLine(output, line);
      });
    }
    this.ended = exited.then((how) => {
      this.running = false;
      this.succeeded = child.exitCode === 0;
      this.status = { ...this.status, ready: false, gauges: {} };
      return failure ?? `${name} ended with ${how}`;
    });
  }

  /** Resolves once it serves. If it ends first, only `ended` tells. */
  proceed(): Promise<Serving> {
    const { child } = this.#process;
    child.send('proceed', () => undefined);
    return new Promise((resolve) => {
      child.on('message', (message: ChildMessage) => {
        if ('serving' in message) resolve(message.serving);
      });
    });
  }

  stop(): Promise<void> {
    return this.#process.stop();
  }

  /** Stops it, and resolves to why it did not stop in good order, as when it could not save, if it did not. */
  async stopAndCheck(): Promise<string | undefined> {
    const wasRunning = this.running;
    await this.stop();
    const reason = await this.ended;
    // One that has yet to listen for the signal has done nothing that needs saving.
    const wasStarting = this.#process.child.signalCode === 'SIGINT';
    return wasRunning && !this.succeeded && !wasStarting ? reason : undefined;
  }
}
