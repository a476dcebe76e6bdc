import { getHeapStatistics } from 'node:v8';
import type { Service } from '@fraynet/cluster';
import type { Histogram, Label } from './counters.ts';

/** The services of one process by role, such as `gateway`. */
export type ServicesByRole = ReadonlyMap<string, Pick<Service, 'ready' | 'counters' | 'gauges'>>;

/** Prometheus's text format. Names and labels come from the source, so none needs escaping. */
export function prometheusText(services: ServicesByRole): string {
  // Samples of one metric must stand together, though several services may report it.
  const families = new Map<string, string>();
  function sample(type: string, name: string, label: Label, value: number, suffix = ''): void {
    const pairs = Object.entries(label).map(([key, text]) => `${key}="${text}"`);
    const line = `${name}${suffix}${pairs.length > 0 ? `{${pairs.join(',')}}` : ''} ${numberText(value)}\n`;
    families.set(name, `${families.get(name) ?? `# TYPE ${name} ${type}\n`}${line}`);
  }

  function histogram(name: string, label: Label, { bounds, counts, sum }: Histogram): void {
    let total = 0;
    counts.forEach((count, bucket) => {
      total += count;
      sample('histogram', name, { ...label, le: numberText(bounds.at(bucket) ?? Infinity) }, total, '_bucket');
    });
    sample('histogram', name, label, sum, '_sum');
    sample('histogram', name, label, total, '_count');
  }

  for (const [role, service] of services) {
    const own = { service: role };
    const { totals, drops, tallies, histograms } = service.counters;
    sample('gauge', 'fraynet_ready', own, Number(service.ready));
    for (const [name, value] of Object.entries(service.gauges())) sample('gauge', `fraynet_${name}`, own, value);
    for (const [name, total] of totals) sample('counter', `fraynet_${name}_total`, own, total);
    for (const [reason, total] of drops) sample('counter', 'fraynet_drops_total', { ...own, reason }, total);
    for (const { name, label, value } of tallies)
      sample('counter', `fraynet_${name}_total`, { ...own, ...label }, value.count);
    for (const { name, label, value } of histograms) histogram(`fraynet_${name}`, { ...own, ...label }, value);
  }

  const { user, system } = process.cpuUsage();
  sample('counter', 'process_cpu_seconds_total', {}, (user + system) / 1e6);
  sample('gauge', 'process_resident_memory_bytes', {}, process.memoryUsage.rss());
  sample('gauge', 'nodejs_heap_size_used_bytes', {}, getHeapStatistics().used_heap_size);
  sample('gauge', 'nodejs_active_resources', {}, process.getActiveResourcesInfo().length);
  return [...families.values()].join('');
}

function numberText(value: number): string {
  return value === Infinity ? '+Inf' : String(value).replace('Infinity', 'Inf');
}
