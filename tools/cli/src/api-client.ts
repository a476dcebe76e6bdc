// Calls a gRPC API from a command, and turns each failure into an error that says what to do.
import { grpcClient, type GrpcApi, type GrpcClient } from '@fraynet/rpc';
import { readApiSecret, readClientTls, SECRET_VARIABLE } from './credentials.ts';
import { UsageError } from './errors.ts';
import type { Settings, SettingsOf } from './settings/table.ts';

/** gRPC's codes. */
const INVALID_ARGUMENT = 3;
const UNAUTHENTICATED = 16;

/** What a command takes in order to call a gRPC API. */
export const CALLER_SETTINGS = ['apiSecretFile', 'tlsCaFile', 'tlsCertFile', 'tlsKeyFile'] as const;

/** `flag` is the one that named the server. */
export async function openApi(
  api: GrpcApi,
  { address, tls: wantsTls }: NonNullable<Settings['server']>,
  flag: string,
  settings: SettingsOf<typeof CALLER_SETTINGS>,
): Promise<GrpcClient> {
  const files = await readClientTls('--tls', settings.tlsCaFile, settings.tlsCertFile, settings.tlsKeyFile);
  const tls = files ?? (wantsTls ? {} : undefined);
  const client = await grpcClient(api, { address, tls, secret: await readApiSecret(settings.apiSecretFile) });
  return {
    call: <Response>(method: string, request?: object) =>
      client.call<Response>(method, request).catch((error: unknown) => {
        throw explain(error, address, flag);
      }),
    close: () => client.close(),
  };
}

function explain(error: unknown, address: string, flag: string): unknown {
  if (!(error instanceof Error && 'details' in error && 'code' in error)) return error;
  const details = String(error.details);
  if (error.code === INVALID_ARGUMENT) return new UsageError(details);
  if (error.code === UNAUTHENTICATED) {
    return new Error(
      `${address} refused the call, as the API secret is missing or wrong; give --api-secret-file or ${SECRET_VARIABLE}`,
    );
  }
  if (!/^(No connection established|Name resolution failed|Connection dropped|Deadline exceeded)/.test(details)) {
    return new Error(details);
  }
  const cause = details.replace(/^No connection established\. Last error: (Error: )?|\.? Resolution note:.*$/gs, '');
  return new Error(
    `no answer from the gRPC API at ${address} (${cause.trim()}); check that a process has that --grpc-port, ` +
      `and ${flag} and the --tls flags`,
  );
}
