// Reads keys, secrets and certificates. Each is checked as it is read, since TLS or NATS would fail later and name no
// file. No error shows any part of one.
import { createPrivateKey, randomBytes, X509Certificate, type KeyObject } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { natsAuthenticator } from '@fraynet/bus/adapters';
import { checkExposure, type ApiAccess, type ClientTls } from '@fraynet/rpc';
import type { NatsOptions } from '@fraynet/store';
import { errorCode } from '@fraynet/telemetry';
import { formatIp, KEY_BYTES, parsePrivateKey } from '@fraynet/transport';
import { asUsage, attempt, fileProblem, UsageError } from './errors.ts';
import { readBlockFile, readTextFile } from './files.ts';
import { DEFAULT_NATS_URL, type NATS_SETTINGS, type SERVICE_SETTINGS, type SettingsOf } from './settings/table.ts';

/** The API secret has no flag, since anyone can read a command line. */
export const SECRET_VARIABLE = 'FRAYNET_API_SECRET';

/** Long enough not to be guessed, and fit for a header. */
const SECRET_FORM = /^[!-~]{16,1024}$/;

export function newKeyText(): string {
  return `${randomBytes(KEY_BYTES).toString('hex')}\n`;
}

/** Never overwrites a key, as that would make all of its tokens invalid. */
export async function createKeyFile(path: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(path, newKeyText(), { flag: 'wx', mode: 0o600, flush: true });
  } catch (error) {
    const advice = errorCode(error) === 'EEXIST' && existsSync(path) ? ', and a key is never overwritten' : '';
    throw new Error(`cannot write the key file ${path}: ${fileProblem(error)}${advice}`, { cause: error });
  }
}

export async function readKeyFile(path: string | undefined): Promise<Uint8Array> {
  if (path === undefined) {
    throw new UsageError('--key-file is required, as no key is built in; make one with `fraynet key FILE`');
  }
  const text = await readTextFile(path, 'key file', { form: `it must hold ${2 * KEY_BYTES} hex digits` });
  return parsePrivateKey(text, `the key file ${path}`);
}

/** The key file of a local run: the one given, or else one that is made once and kept with the data. */
export async function localKeyFile({ keyFile, data }: { keyFile?: string; data: string }): Promise<string> {
  if (keyFile !== undefined) return keyFile;
  const path = join(data, 'private.key');
  if (!existsSync(path)) await createKeyFile(path);
  return path;
}

/** Resolves to every certificate of a file, as PEM. */
export async function readCertificates(path: string | undefined): Promise<string | undefined> {
  if (path === undefined) return undefined;
  const blocks = await readBlocks(path, 'certificate file', 'CERTIFICATE');
  try {
    return blocks.map((block) => new X509Certificate(block).toString()).join('');
  } catch {
    throw new Error(`the certificate file ${path} holds a damaged certificate`);
  }
}

/** `flags` is the start of the two flags' names, such as `--tls`. */
export async function readIdentity(
  flags: string,
  certFile: string | undefined,
  keyFile: string | undefined,
): Promise<{ cert: string; key: string } | undefined> {
  const cert = await readCertificates(certFile);
  if (cert === undefined && keyFile === undefined) return undefined;
  if (cert === undefined || keyFile === undefined) {
    throw new UsageError(`${flags}-cert-file and ${flags}-key-file go together; give both`);
  }
  const [block] = await readBlocks(keyFile, 'TLS key file', 'PRIVATE KEY');
  let key: KeyObject;
  try {
    // With no passphrase at all, OpenSSL would ask the terminal for one.
    key = createPrivateKey({ key: block, passphrase: '' });
  } catch {
    throw new Error(`the TLS key file ${keyFile} is damaged, or needs a passphrase, which is not supported`);
  }
  if (!new X509Certificate(cert).checkPrivateKey(key)) {
    throw new Error(`the TLS key file ${keyFile} is not the key of the first certificate in ${String(certFile)}`);
  }
  return { cert, key: key.export({ format: 'pem', type: 'pkcs8' }).toString() };
}

/** What a client needs for TLS, or undefined if none of the files is given. */
export async function readClientTls(
  flags: string,
  caFile?: string,
  certFile?: string,
  keyFile?: string,
): Promise<ClientTls | undefined> {
  const [ca, identity] = [await readCertificates(caFile), await readIdentity(flags, certFile, keyFile)];
  return ca === undefined && identity === undefined ? undefined : { ca, ...identity };
}

/** The PEM blocks of a file, without the indentation and the empty lines that pasting adds. */
async function readBlocks(path: string, what: string, label: string): Promise<string[]> {
  const text = (await readBlockFile(path, what, 'it must be PEM, and not DER')).replace(/\s*\n\s*/g, '\n');
  const blocks = text.match(new RegExp(`-----BEGIN [A-Z ]*${label}-----.*?(-----END [A-Z ]+-----|$)`, 'gs'));
  if (blocks === null) throw new Error(`the ${what} ${path} holds no "-----BEGIN ${label}-----"; it must be PEM`);
  return blocks;
}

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
  settings: SettingsOf<typeof SERVICE_SETTINGS>,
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
  if (settings.grpcPort !== undefined) asUsage(() => checkExposure('grpc', formatIp(grpcHost), access));
  if (settings.httpPort !== undefined && hasTokenRoute)
    asUsage(() => checkExposure('http', formatIp(httpHost), access));
  return access;
}

/** Reads the files that the settings name, so that a bad one is found before waiting for NATS. */
export async function readNatsOptions(settings: SettingsOf<typeof NATS_SETTINGS>): Promise<Omit<NatsOptions, 'log'>> {
  const credentials = settings.natsCredentialsFile;
  return {
    urls: settings.nats ?? [DEFAULT_NATS_URL],
    timeoutMs: settings.connectTimeout * 1000,
    namespace: settings.namespace,
    replicas: settings.natsReplicas,
    authenticator: credentials === undefined ? undefined : await readNatsCredentials(credentials),
    tls: await readClientTls('--nats', settings.natsCaFile, settings.natsCertFile, settings.natsKeyFile),
  };
}

async function readNatsCredentials(path: string): Promise<NatsOptions['authenticator']> {
  const text = await readBlockFile(path, 'NATS credentials');
  return attempt(`use the NATS credentials ${path}`, () => natsAuthenticator(text));
}
