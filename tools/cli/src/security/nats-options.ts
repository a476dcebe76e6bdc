import { natsAuthenticator } from '@fraynet/bus/adapters';
import type { NatsOptions } from '@fraynet/store';
import { errorMessage } from '@fraynet/telemetry';
import type { NATS_SETTINGS } from '../settings/groups.ts';
import { DEFAULT_NATS_URL, type Settings } from '../settings/table.ts';
import { readBlockFile } from '../text-file.ts';
import { readCertificates, readIdentity } from './pem-files.ts';

/** Reads the files that the settings name, so that a bad one is found before waiting for NATS. */
export async function readNatsOptions(
  settings: Pick<Settings, (typeof NATS_SETTINGS)[number]>,
): Promise<Omit<NatsOptions, 'log'>> {
  const ca = await readCertificates(settings.natsCaFile);
  const identity = await readIdentity('--nats', settings.natsCertFile, settings.natsKeyFile);
  return {
    urls: settings.nats ?? [DEFAULT_NATS_URL],
    timeoutMs: settings.connectTimeout * 1000,
    namespace: settings.namespace,
    replicas: settings.natsReplicas,
    authenticator: await readCredentials(settings.natsCredentialsFile),
    tls: ca === undefined && identity === undefined ? undefined : { ca, ...identity },
  };
}

async function readCredentials(path: string | undefined): Promise<NatsOptions['authenticator']> {
  if (path === undefined) return undefined;
  const text = await readBlockFile(path, 'NATS credentials');
  try {
    return natsAuthenticator(text);
  } catch (error) {
    throw new Error(`cannot use the NATS credentials ${path}: ${errorMessage(error)}`, { cause: error });
  }
}
