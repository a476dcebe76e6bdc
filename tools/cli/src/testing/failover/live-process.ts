import { get } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text as textOf } from 'node:stream/consumers';
import { packageRoot, spawnTethered, type TetheredProcess } from '@fraynet/platform';
import { envWithoutSettings } from '../plain-env.ts';

const SCRAPE_TIMEOUT_MS = 5000;

export interface LogLine {
  readonly level: string;
  readonly msg: string;
  readonly [field: string]: unknown;
}

/** One run of a fraynet command, known from outside: by its log, its HTTP routes and how it ends. */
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

  constructor(name: string, args: readonly string[], onLine: (text: string) => void) {
    const cli = join(packageRoot(), 'dist', 'cli.js');
    this.#process = spawnTethered(process.execPath, [cli, ...args], { env: envWithoutSettings(), quiet: true });
    this.name = name;
    this.pid = this.#process.child.pid!;
    createInterface({ input: this.#process.child.stderr! }).on('line', (text) => {
      onLine(`${name} ${text}`);
      this.log.push(text.startsWith('{') ? (JSON.parse(text) as LogLine) : { level: 'plain', msg: text });
    });
    void this.#process.exited.then((ending) => (this.ending = ending));
  }

  /** From the first line of its log that has the field. */
  logged(field: string): string | undefined {
    return this.log.find((line) => field in line)?.[field] as string | undefined;
  }

  /** Reads /metrics. Once the process has gone, or while it does not answer, the last reading stands. */
  async scrape(): Promise<void> {
    const url = this.logged('url');
    if (url === undefined || this.ending !== undefined) return;
    // With fetch, polling would take a noticeable share of the cores that are being measured.
    this.#metrics = await new Promise<string>((resolve, reject) => {
      get(`${url}/metrics`, { signal: AbortSignal.timeout(SCRAPE_TIMEOUT_MS) }, (body) => resolve(textOf(body))).on(
        'error',
        reject,
      );
    }).catch(() => this.#metrics);
  }

  /** As of the last scrape. A counter is listed only once it has counted something. */
  metric(name: string): number {
    return Number(new RegExp(`^fraynet_${name}(?:_total)?\\{.*\\} (.*)$`, 'm').exec(this.#metrics)?.[1] ?? 0);
  }

  /** What it had dropped at the last scrape, as `reason=count`. */
  get drops(): string[] {
    return [...this.#metrics.matchAll(/reason="(.*)"\} (.*)/g)].map(([, reason, count]) => `${reason}=${count}`);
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
