import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { eventually } from '@fraynet/test-support';
import { expect, onTestFinished } from 'vitest';

export interface SeenSpan {
  readonly id: string;
  readonly parent: string | undefined;
  readonly traceId: string;
  readonly service: string;
  readonly name: string;
  readonly startMs: number;
  readonly tags: Record<string, unknown>;
}

/** An input's whole way, as `lineOf` gives it. */
export const INPUT_WAY = [
  'fraynet-gateway: input',
  'fraynet-gateway: gateway receive',
  'fraynet-zone: bus to zone',
  'fraynet-zone: jitter buffer',
  'fraynet-zone: zone tick',
  'fraynet-aoi: bus to aoi',
  'fraynet-aoi: aoi batch',
  'fraynet-gateway: bus to gateway',
  'fraynet-gateway: gateway send',
];

/** From a trace's root down through each first child. */
export function lineOf(trace: readonly SeenSpan[]): SeenSpan[] {
  const line = trace.filter(({ parent }) => parent === undefined);
  for (let child; (child = line.length > 0 && trace.find(({ parent }) => parent === line.at(-1)!.id));)
    line.push(child);
  return line;
}

export const namesOf = (spans: readonly SeenSpan[]): string[] =>
  spans.map(({ service, name }) => `${service}: ${name}`);

interface JaegerTrace {
  readonly processes: Record<string, { serviceName: string }>;
  readonly spans: (Record<'spanID' | 'traceID' | 'processID' | 'operationName', string> & {
    references?: { spanID: string }[];
    startTime: number;
    tags: { key: string; value: unknown }[];
  })[];
}

/** Waits until Jaeger's API has a trace whose line begins with these spans. Resolves to all that the line has. */
export function traceInJaeger(url: string, way: readonly string[], tags = {}): Promise<SeenSpan[]> {
  const [service, operation] = way[0].split(': ');
  const query = new URLSearchParams({ service, operation, tags: JSON.stringify(tags), limit: '50' });
  return eventually(async () => {
    const { data } = (await (await fetch(`${url}/api/traces?${query}`)).json()) as { data: JaegerTrace[] };
    const lines = data.map(({ spans, processes }) =>
      lineOf(
        spans.map((span) => ({
          id: span.spanID,
          parent: span.references?.[0]?.spanID,
          traceId: span.traceID,
          service: processes[span.processID].serviceName,
          name: span.operationName,
          startMs: span.startTime / 1000,
          tags: Object.fromEntries(span.tags.map(({ key, value }) => [key, value])),
        })),
      ),
    );
    const ways = lines.map((line) => namesOf(line).slice(0, way.length).join());
    expect(ways).toContain(way.join());
    return lines[ways.indexOf(way.join())];
  });
}

export interface Posted {
  readonly path: string;
  readonly headers: Record<string, unknown>;
  readonly body: Buffer;
}

/** Takes posts on loopback. While `isHung` it reads them and never answers. */
export async function localReceiver(): Promise<{ url: string; posts: Posted[]; isHung: boolean }> {
  const receiver = { url: '', posts: [] as Posted[], isHung: false };
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray().catch(() => []));
    receiver.posts.push({ path: request.url!, headers: request.headers, body });
    if (!receiver.isHung) response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  receiver.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return receiver;
}
