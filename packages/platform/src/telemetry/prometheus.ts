import type { Service } from '../service.ts';

/** The services of one process by role, such as `gateway`. */
export type ServicesByRole = ReadonlyMap<string, Pick<Service, 'ready' | 'counters' | 'gauges'>>;

/** Prometheus's text format. Names and labels come from the source, so none needs escaping. */
export function prometheusText(services: ServicesByRole): string {
  // Samples of one metric must stand together, though several services may report it.
  const families = new Map<string, string>();
  function sample(type: 'counter' | 'gauge', name: string, labels: string, value: number): void {
    const text = String(value).replace('Infinity', 'Inf');
    families.set(name, `${families.get(name) ?? `# TYPE ${name} ${type}\n`}${name}${labels} ${text}\n`);
  }

  for (const [role, service] of services) {
    const labels = `{service="${role}"}`;
    sample('gauge', 'fraynet_ready', labels, Number(service.ready));
    for (const [name, value] of Object.entries(service.gauges())) sample('gauge', `fraynet_${name}`, labels, value);
    for (const [name, total] of service.counters.totals) sample('counter', `fraynet_${name}_total`, labels, total);
    for (const [reason, total] of service.counters.drops) {
      sample('counter', 'fraynet_drops_total', `{service="${role}",reason="${reason}"}`, total);
    }
  }

  const { user, system } = process.cpuUsage();
  sample('counter', 'process_cpu_seconds_total', '', (user + system) / 1e6);
  sample('gauge', 'process_resident_memory_bytes', '', process.memoryUsage.rss());
  return [...families.values()].join('');
}
