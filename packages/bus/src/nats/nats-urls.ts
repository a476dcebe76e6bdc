import { unescape } from 'node:querystring';
import type { ConnectionOptions } from 'nats';

const DEFAULT_PORT = 4222;

export type NatsTarget = Pick<ConnectionOptions, 'user' | 'pass' | 'token' | 'tls'> & {
  /** Each is HOST:PORT, and safe to log. */
  servers: string[];
};

/**
 * Reads `[nats://|tls://][USER:PASSWORD@|TOKEN@]HOST[:PORT]`. The client would silently ignore the scheme and the
 * credentials, so they become options here. No error repeats a URL, as it may hold a password.
 */
export function parseNatsUrls(urls: readonly string[]): NatsTarget {
  if (urls.length === 0) throw new Error('no NATS URL was given');
  const target: NatsTarget = { servers: [] };
  for (const [index, text] of urls.entries()) {
    const url = URL.parse(text.includes('://') ? text : `nats://${text}`);
    if (url === null || !isServerUrl(url)) {
      throw new Error(
        `NATS URL number ${index + 1} is not like nats://HOST:PORT or tls://USER:PASSWORD@HOST:PORT ` +
          '(percent-encode any punctuation in a password)',
      );
    }
    target.servers.push(`${url.hostname}:${url.port || DEFAULT_PORT}`);
    if (url.protocol === 'tls:') target.tls = {};
    if (url.password !== '') {
      target.user = unescape(url.username);
      target.pass = unescape(url.password);
    } else if (url.username !== '') {
      target.token = unescape(url.username);
    }
  }
  return target;
}

function isServerUrl(url: URL): boolean {
  const rest = url.pathname + url.search + url.hash;
  return ['nats:', 'tls:'].includes(url.protocol) && url.hostname !== '' && ['', '/'].includes(rest);
}
