import { startJaeger } from '@fraynet/programs';
import type { Invocation } from '../commands/command.ts';
import type { SettingTexts } from '../settings/table.ts';
import { UsageError } from '../usage-error.ts';

export interface LocalJaeger {
  /** The settings that send a service's traces there. */
  readonly texts: SettingTexts;
  readonly hint: string;
}

/** Runs until the command ends, and so after the services that are started later. */
export async function startLocalJaeger({
  settings,
  lifetime,
  log,
}: Invocation<'traceExporter' | 'traceEndpoint'>): Promise<LocalJaeger> {
  if ((settings.traceExporter ?? settings.traceEndpoint) !== undefined)
    throw new UsageError('--jaeger chooses where traces go; leave out --trace-exporter and --trace-endpoint');
  const { url, zipkinUrl, stop } = await startJaeger(log);
  lifetime.onEnd(stop);
  return { texts: { traceExporter: 'zipkin', traceEndpoint: zipkinUrl }, hint: `Traces are in Jaeger, at ${url}\n\n` };
}
