// How a module that is preloaded into a process, such as a benchmark's probe, finds the counters of its services.
import { channel } from 'node:diagnostics_channel';
import type { Counters } from './counters.ts';

const services = channel('fraynet:service');

export interface ServiceCounters {
  readonly role: string;
  readonly counters: Counters;
}

/** Does nothing in a process where nobody listens. */
export function announceCounters(role: string, counters: Counters): void {
  services.publish({ role, counters } satisfies ServiceCounters);
}

export function onCountersAnnounced(listener: (service: ServiceCounters) => void): void {
  services.subscribe((service) => listener(service as ServiceCounters));
}
