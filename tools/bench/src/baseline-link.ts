// What the benchmark and the two processes of a baseline tell each other.
import type { ClientFigures } from './figures.ts';

/** IPv4 and UDP, as the bots count them. */
export const UDP_HEADER_BYTES = 28;
export const LOOPBACK = '127.0.0.1';

export interface BaselinePlan {
  readonly name: 'floor' | 'colyseus';
  readonly scenario: string;
  readonly players: number;
  readonly seconds: number;
  readonly warmUpSeconds: number;
  readonly sendHz: number;
  /** The mean UDP payload that Fraynet sent. */
  readonly datagramBytes: number;
}

export interface BaselineResult {
  readonly figures: ClientFigures;
  readonly warnings: readonly string[];
}

export interface BaselineModule {
  /** Resolves to its ports on loopback, and serves until the process is killed. */
  serve(plan: BaselinePlan): Promise<number[]>;
  play(plan: BaselinePlan, ports: readonly number[]): Promise<BaselineResult>;
}

export function tell(msg: string, fields: object = {}): Promise<unknown> {
  return new Promise((resolve) =>
    process.stderr.write(`${JSON.stringify({ level: 'info', msg, ...fields })}\n`, resolve),
  );
}
