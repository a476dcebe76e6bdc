import { get } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text as textOf } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { envWithoutSettings, spawnTethered, type TetheredProcess } from '@fraynet/programs';
import { packageRoot, processStat } from '@fraynet/telemetry/adapters';
import type { ProbeAnswers } from './probe-protocol.ts';

const SCRAPE_TIMEOUT_MS = 5000;
const ANSWER_TIMEOUT_MS = 60_000;

export interface LogLine {
  readonly level: string;
  readonly msg: string;
  readonly [field: string]: unknown;
}

export interface LiveOptions {
  /** An entry of the bundle. Default: the fraynet command. */
  readonly entry?: string;
  /** The root of the build to run. Default: this one. */
  readonly build?: string;
  readonly env?: NodeJS.ProcessEnv;
  /** Gets each line of its log. */
  readonly onLine?: (text: string) => void;
}

export function bundled(entry: string, build = packageRoot()): string {
  return join(build, 'dist', `${entry}.js`);
}

/** One run of a fraynet command, known by its log, its metrics, its probe and how it ends. */
export class LiveProcess {
  readonly name: string;
  readonly pid: number;
  readonly log: LogLine[] = [];
  /** Such as `code 0` or `SIGKILL`; undefined while it runs. */
  ending: string | undefined;
  /** Whether it has been killed, or told to stop. */
  isDismissed = false;
  readonly #process: TetheredProcess;
  #metrics = '';

  constructor(name: string, args: readonly string[], { entry = 'cli', build, env, onLine }: LiveOptions) {
    const probe = `--import=${pathToFileURL(bundled('bench-probe', build)).href}`;
    const options = { env: { ...envWithoutSettings(), ...env }, ipc: true, quiet: true };
    this.#process = spawnTethered(process.execPath, [probe, bundled(entry, build), ...args], options);
    const { pid, stderr } = this.#process.child;
    if (pid === undefined || stderr === null) throw new Error(`cannot start the ${name}`);
    this.name = name;
    this.pid = pid;
    createInterface({ input: stderr }).on('line', (text) => {
      onLine?.(`${name} ${text}`);
      this.log.push(logLineOf(text));
    });
    void this.#process.exited.then((ending) => (this.ending = ending));
  }

  /** From the first line of its log that has the field. */
  logged(field: string): unknown {
    return this.log.find((line) => field in line)?.[field];
  }

  get errors(): LogLine[] {
    return this.log.filter(({ level }) => level === 'error');
  }

  /** How it ended, with the likeliest cause in its log. */
  get causeOfEnd(): string {
    const last = this.log.findLast(({ msg }) => /^(fraynet|\w*Error)\b.*: /.test(msg)) ?? this.log.at(-1);
    return `the ${this.name} ended with ${this.ending ?? 'no code'}: ${last?.msg ?? 'it printed nothing'}`;
  }

  /** Asks its probe. One question at a time. */
  async ask<Question extends keyof ProbeAnswers>(question: Question): Promise<ProbeAnswers[Question]> {
    const { child, exited } = this.#process;
    const answer = await new Promise((resolve) => {
      setTimeout(resolve, ANSWER_TIMEOUT_MS).unref();
      void exited.then(() => resolve(undefined));
      // If the question cannot be sent, the process has ended, which says more.
      child.once('message', resolve).send(question, () => undefined);
    });
    if (answer !== undefined) return answer as ProbeAnswers[Question];
    throw new Error(this.ending === undefined ? `the ${this.name} does not answer` : this.causeOfEnd);
  }

  /** Reads /metrics. Once the process has gone, or while it does not answer, the last reading stands. */
  async scrape(): Promise<void> {
    const url = this.logged('url');
    if (typeof url !== 'string' || this.ending !== undefined) return;
    // With fetch, polling would take a noticeable share of the cores that are being measured.
    this.#metrics = await new Promise<string>((resolve, reject) => {
      const signal = AbortSignal.timeout(SCRAPE_TIMEOUT_MS);
      get(`${url}/metrics`, { signal }, (body) => resolve(textOf(body))).on('error', reject);
    }).catch(() => this.#metrics);
  }

  /** As of the last scrape. A counter is listed only once it has counted something. */
  metric(name: string): number {
    return Number(new RegExp(`^fraynet_${name}(?:_total)?\\{.*\\} (.*)$`, 'm').exec(this.#metrics)?.[1] ?? 0);
  }

  /** Whether all of its services were, at the last scrape. */
  get isReady(): boolean {
    return this.metric('ready') === 1 && !/^fraynet_ready\{.*\} 0$/m.test(this.#metrics);
  }

  /** What it had dropped at the last scrape. */
  get drops(): [reason: string, count: number][] {
    return [...this.#metrics.matchAll(/reason="(.*?)".*\} (.*)/g)].map(([, reason, count]) => [reason, Number(count)]);
  }

  signal(signal: NodeJS.Signals): void {
    this.#process.child.kill(signal);
  }

  async kill(): Promise<void> {
    this.isDismissed = true;
    this.signal('SIGKILL');
    await this.#process.exited;
  }
}

/** A game may print anything. */
function logLineOf(text: string): LogLine {
  try {
    const line = JSON.parse(text) as Partial<LogLine>;
    if (typeof line.msg === 'string') return line as LogLine;
  } catch {
    // It is plain text.
  }
  return { level: 'plain', msg: text };
}

/** Starts to meter processes from outside. The result reads what they have used together since. */
export function meter(
  ...processes: { readonly name: string; readonly pid: number }[]
): () => Record<'seconds' | 'cpuSeconds' | 'cores' | 'peakRssBytes', number> {
  const total = (figure: 'cpuSeconds' | 'peakRssBytes'): number =>
    processes.reduce((sum, { name, pid }) => {
      const stat = processStat(pid);
      if (stat === undefined) throw new Error(`the process ${name} has ended, or this system has no /proc`);
      return sum + stat[figure];
    }, 0);
  const [startMs, startCpuSeconds] = [performance.now(), total('cpuSeconds')];
  return () => {
    const [seconds, cpuSeconds] = [(performance.now() - startMs) / 1000, total('cpuSeconds') - startCpuSeconds];
    return { seconds, cpuSeconds, cores: cpuSeconds / seconds, peakRssBytes: total('peakRssBytes') };
  };
}
