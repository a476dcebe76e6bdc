import { checkServerIdentity, type ConnectionOptions as NodeTlsOptions } from 'node:tls';
import type { ClientTls } from '@fraynet/rpc';
import { jwtAuthenticator, nkeyAuthenticator, type Authenticator, type TlsOptions } from 'nats';

/** Reads the text of a .creds file, or of a file with a user's nkey seed. No error repeats any of it. */
export function natsAuthenticator(text: string): Authenticator {
  const jwt = /\beyJ[\w-]+\.[\w-]+\.[\w-]+/.exec(text)?.[0];
  const seed = /\bSU[A-Z2-7]{56}\b/.exec(text)?.[0];
  if (seed === undefined) throw new Error("it holds no user's nkey seed (SU and 56 more characters)");
  const seedBytes = new TextEncoder().encode(seed);
  const authenticator = jwt === undefined ? nkeyAuthenticator(seedBytes) : jwtAuthenticator(jwt, seedBytes);
  try {
    authenticator('a trial nonce');
  } catch {
    throw new Error('its nkey seed is damaged');
  }
  return authenticator;
}

/**
 * A server must show a certificate for one of `servers`. Left alone, the client would check one that it dialled by IP
 * address against the name localhost.
 */
export function natsTls(tls: ClientTls, servers: readonly string[]): TlsOptions & NodeTlsOptions {
  const hosts = servers.map((server) => server.replace(/:\d+$/, '').replace(/^\[(.*)\]$/, '$1'));
  return {
    ...tls,
    checkServerIdentity(_name, certificate): Error | undefined {
      const problems = hosts.map((host) => checkServerIdentity(host, certificate));
      return problems.includes(undefined) ? undefined : problems[0];
    },
  };
}
