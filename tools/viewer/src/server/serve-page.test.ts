import { once } from 'node:events';
import { request } from 'node:http';
import { listenPages } from '@fraynet/rpc';
import { recordingLog } from '@fraynet/test-support';
import { expect, onTestFinished, test } from 'vitest';
import { servePage, type Page } from './serve-page.ts';

async function serve(page: Partial<Page>): Promise<string> {
  const pages = servePage({ script: async () => 'start();', ...page }, recordingLog().log);
  const listener = await listenPages(pages);
  onTestFinished(() => listener.close());
  return listener.url;
}

test('serves the page under a policy that allows no other source', async () => {
  const url = await serve({ connectsTo: () => ['ws://127.0.0.1:*'] });
  const policy = (await fetch(url)).headers.get('content-security-policy');
  expect(policy).toMatch(/^default-src 'none';.*; connect-src 'self' ws:\/\/127\.0\.0\.1:\*$/);
  expect(policy).not.toMatch(/'unsafe-/);
  expect(await (await fetch(`${url}/page.js`)).text()).toBe('start();');
  expect((await fetch(`${url}/package.json`)).status).toBe(404);
});

test('only the page itself can post', async () => {
  let calls = 0;
  const url = await serve({ routes: { 'POST /act': () => ({ body: String(++calls) }) } });
  async function statusWith(headers: Record<string, string>): Promise<number> {
    const [response] = await once(request(`${url}/act`, { method: 'POST', headers }).end(), 'response');
    return response.resume().statusCode;
  }
  expect(await statusWith({ origin: url })).toBe(200);
  expect(await statusWith({ origin: 'http://localhost:9', host: 'localhost:9' })).toBe(200);
  for (const headers of [
    {},
    { origin: 'null' },
    { origin: 'http://foreign.example' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'http://foreign.example', host: 'foreign.example' },
    { origin: url, 'x-forwarded-for': '203.0.113.5' },
  ])
    expect(await statusWith(headers), JSON.stringify(headers)).toBe(403);
  expect(calls).toBe(2);
});

test('a route that throws answers 500, and a script that cannot be built says why on the page', async () => {
  const fail = () => Promise.reject(new Error('a "bad" line'));
  const url = await serve({ script: fail, routes: { 'GET /data': fail } });
  expect((await fetch(`${url}/data`)).status).toBe(500);
  expect(await (await fetch(`${url}/page.js`)).text()).toBe('document.body.textContent = "a \\"bad\\" line";');
});
