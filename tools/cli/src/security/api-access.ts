import { checkExposure, type ApiAccess } from '@fraynet/rpc';
import { errorMessage } from '@fraynet/telemetry';
import { formatIp } from '@fraynet/transport';
import type { SERVICE_SETTINGS } from '../settings/groups.ts';
import type { Settings } from '../settings/table.ts';
import { readTextFile } from '../text-file.ts';
import { UsageError } from '../usage-error.ts';
import { readCertificates, readIdentity } from './pem-files.ts';

/** It has no flag, since anyone can read a command line. */
export const SECRET_VARIABLE = 'FRAYNET_API_SECRET';

/** Long enough not to be guessed, and fit for a header. */
const SECRET_FORM = /^[!-~]{16,1024}$/;

/** From its file, or else its variable. No error shows any of it. */
export async function readApiSecret(file: string | undefined, env = process.env): Promise<string | undefined> {
  const secret = (file === undefined ? (env[SECRET_VARIABLE] ?? '') : await readTextFile(file, 'API secret')).trim();
  if (file === undefined && secret === '') return undefined;
  if (SECRET_FORM.test(secret)) return secret;
  throw new Error(
    `${file === undefined ? SECRET_VARIABLE : `the API secret ${file}`} must be one line of 16 to 1,024 ASCII ` +
      'characters with no spaces; make one with `fraynet key`',
  );
}

/** Reads what guards the listeners, and refuses before any opens if one would be open to the network. */
export async function readApiAccess(
  settings: Pick<Settings, (typeof SERVICE_SETTINGS)[number]>,
  hasTokenRoute: boolean,
): Promise<ApiAccess> {
  const { host, grpcHost = host, httpHost = host } = settings;
  const secret = await readApiSecret(settings.apiSecretFile);
  const identity = await readIdentity('--tls', settings.tlsCertFile, settings.tlsKeyFile);
  const clientCa = await readCertificates(settings.tlsClientCaFile);
  if (clientCa !== undefined && identity === undefined) {
    throw new UsageError('--tls-client-ca-file needs --tls-cert-file and --tls-key-file');
  }
  const access = { secret, tls: identity && { ...identity, clientCa } };
  try {
    if (settings.grpcPort !== undefined) checkExposure('grpc', formatIp(grpcHost), access);
    if (settings.httpPort !== undefined && hasTokenRoute) checkExposure('http', formatIp(httpHost), access);
  } catch (error) {
    throw new UsageError(errorMessage(error));
  }
  return access;
}
