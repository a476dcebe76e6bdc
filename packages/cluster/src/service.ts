// What a process gives each service that it runs, and what it may ask of that service.
import { randomBytes } from 'node:crypto';
import type { Bus } from '@fraynet/bus';
import type { Store } from '@fraynet/store';
import type { Counters, Log, Tracer } from '@fraynet/telemetry';

/** The adapters that a service's shell wires its core to. They outlive the service, and their maker closes them. */
export interface ServiceContext {
  /** The service's name on the bus, such as `zone-3fa9c1d2`. */
  readonly id: string;
  readonly bus: Bus;
  readonly store: Store;
  readonly log: Log;
  /** Absent unless traces are exported. */
  readonly tracer?: Tracer;
}

/** What an operator is shown, by camelCase name. */
export type Facts = Readonly<Record<string, string | number | boolean>>;

export interface Service {
  /** Whether it can take work. */
  readonly ready: boolean;
  readonly counters: Counters;
  /** Present values by snake_case name, such as `connections`. */
  gauges(): Record<string, number>;
  /** For its status: regions, addresses, whether it is draining. */
  facts?(): Facts;
  /** Undefined if it does not serve that player. */
  playerFacts?(account: string): Facts | undefined;
  /** Ends a player's session, with a ban unless `banSeconds` is 0. Resolves to whether the player was in the world here. */
  kick?(account: string, detail: string, banSeconds: number): Promise<boolean>;
  /** Bans an account that is not in the world, or lifts its ban with 0. Only one service is asked. */
  ban?(account: string, seconds: number): Promise<void>;
  /** A player as the JSON of docs/reference/backups.md: live if it is in the world here, else as saved. Refuses with an ApiError. */
  exportPlayer?(account: string): Promise<string>;
  /** Replaces the saved player with such JSON. Only one service is asked. Refuses with an ApiError. */
  importPlayer?(account: string, json: string): Promise<void>;
  /** Traces every input of a player for a while, or stops with 0. Throws if it cannot. */
  follow?(account: string, seconds: number): void;
  /** Gets every live setting in force, by camelCase name. One that is absent goes back to its value at the start. */
  configure?(settings: Readonly<Partial<Record<string, number>>>): void;
  /** Moves its work to other processes. Always resolves, within 35 s. */
  drain?(): Promise<void>;
  stop(): Promise<void>;
}

/** A name for one run of a service, such as `zone-3fa9c1d2`. A restart gets a new one. */
export function newProcessId(role: string): string {
  return `${role}-${randomBytes(4).toString('hex')}`;
}
