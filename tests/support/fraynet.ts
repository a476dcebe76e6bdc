// Runs the built command as a user does, in a folder of its own. Whatever is started is killed when the test ends.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { envWithoutSettings } from '@fraynet/programs';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { onTestFinished } from 'vitest';
import { eventually, scratchDir } from './fixtures.ts';

export const KEY_HEX = '0123456789abcdef'.repeat(4);

export interface RunOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
}

export interface Outcome {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
  /** The lines of standard error that are neither log nor progress. */
  readonly messages: string[];
}

export class Fraynet {
  readonly pid: number;
  readonly ended: Promise<Outcome>;
  readonly signal: (signal: NodeJS.Signals) => void;
  stdout = '';
  stderr = '';
  #running = true;

  /** `line` is split at spaces, so files are named relative to `cwd`. */
  constructor(line: string, { cwd = folderWith(), env }: RunOptions = {}) {
    const child = spawn(join(packageRoot(), 'node_modules/.bin/fraynet'), line.split(' ').filter(Boolean), {
      cwd,
      env: { ...envWithoutSettings(), ...env },
    });
    this.pid = child.pid!;
    this.signal = (signal) => child.kill(signal);
    child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    this.ended = once(child, 'close').then(([code]) => {
      this.#running = false;
      const messages = this.stderr
        .split('\n')
        .filter((text) => !/^(\{|\d+ s |(joining|warming|running|draining): |$)/.test(text));
      return { code, stdout: this.stdout, stderr: this.stderr, messages };
    });
    onTestFinished(async () => void (await this.stop('SIGKILL')));
  }

  /** Waits for a pattern in either stream. Resolves to its first group, or to all of it. */
  async says(pattern: RegExp): Promise<string> {
    const find = (): RegExpExecArray | null => pattern.exec(this.stdout) ?? pattern.exec(this.stderr);
    const problem = (): Error => new Error(`fraynet never said ${pattern}, but:\n${this.stdout}\n${this.stderr}`);
    await eventually(() => {
      if (this.#running && !find()) throw problem();
    });
    const match = find();
    if (!match) throw problem();
    return match[1] ?? match[0];
  }

  stop(signal: NodeJS.Signals = 'SIGINT'): Promise<Outcome> {
    this.signal(signal);
    return this.ended;
  }
}

export function run(line: string, options?: RunOptions): Promise<Outcome> {
  return new Fraynet(line, options).ended;
}

/** A new folder that holds `files`, and a good key as `good.key`. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const dir = scratchDir();
  for (const [name, contents] of Object.entries({ 'good.key': `${KEY_HEX}\n`, ...files })) {
    writeFileSync(join(dir, name), contents);
  }
  return dir;
}
