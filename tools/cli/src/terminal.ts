// Where a command writes: results, logs, and one line of progress.
import { escapeControls, type LogOutput } from '@fraynet/telemetry';

const CLEAR_LINE = '\r\u001b[2K';

/** How often progress is written where a line cannot be rewritten, as in a file or a CI log. */
const PLAIN_PROGRESS_MS = 5000;

interface Stream extends LogOutput {
  readonly columns?: number;
}

/** Results go to standard output. Logs go to standard error, above a progress line that stays last. */
export class Terminal implements LogOutput {
  readonly isTTY: boolean;
  readonly #stdout: Stream;
  readonly #stderr: Stream;
  #line = '';
  #plainAtMs = performance.now();

  constructor(stdout: Stream, stderr: Stream) {
    this.#stdout = stdout;
    this.#stderr = stderr;
    this.isTTY = stderr.isTTY === true;
  }

  /** Writes to standard error. */
  write(text: string): void {
    this.#above(this.#stderr, text);
  }

  /** Writes to standard output. */
  print(text: string): void {
    this.#above(this.#stdout, text);
  }

  /** Writes one line to standard error, with any control characters in it escaped. */
  warn(line: string): void {
    this.write(`${escapeControls(line)}\n`);
  }

  progress(text: string): void {
    if (this.isTTY) {
      // A line that wraps cannot be rewritten. A terminal that does not know its width says 0.
      const { columns = 0 } = this.#stderr;
      const line = escapeControls(text).slice(0, (columns > 0 ? columns : 80) - 1);
      if (line !== this.#line) this.#stderr.write(CLEAR_LINE + line);
      this.#line = line;
    } else if (performance.now() - this.#plainAtMs >= PLAIN_PROGRESS_MS) {
      this.#plainAtMs = performance.now();
      this.#stderr.write(`${escapeControls(text)}\n`);
    }
  }

  /** The end of every command calls it. */
  endProgress(): void {
    if (this.isTTY) this.progress('');
  }

  #above(stream: Stream, text: string): void {
    if (this.#line !== '') this.#stderr.write(CLEAR_LINE);
    stream.write(text);
    if (this.#line !== '') this.#stderr.write(this.#line);
  }
}
