import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { spawnTethered, type TetheredProcess } from '@fraynet/programs';
import type { LogOutput } from '@fraynet/telemetry';
import { packageRoot, writeLogLine } from '@fraynet/telemetry/adapters';
import type { NamedStatus } from '../output/status-text.ts';
import { CONFIG_VARIABLE } from '../settings/resolve-settings.ts';
import { SETTING_NAMES, variableOf, type SettingTexts } from '../settings/table.ts';
import { SUPERVISED_VARIABLE, TURN_VARIABLE, type ChildMessage, type Serving } from './parent-link.ts';
import { outsideStatus } from './status.ts';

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
