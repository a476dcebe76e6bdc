import { CONTROL_API } from '@fraynet/control';
import { grpcClient } from '@fraynet/platform';
import { ACTION_ROWS, parseAction } from '../ctl/actions.ts';
import { formatTable } from '../output/table.ts';
import { readApiSecret, SECRET_VARIABLE } from '../security/api-access.ts';
import { readCertificates, readIdentity } from '../security/pem-files.ts';
import { DEFAULT_GRPC_PORT } from '../settings/table.ts';
import { UsageError } from '../usage-error.ts';
import { defineCommand } from './command.ts';

/** gRPC's codes. */
const INVALID_ARGUMENT = 3;
const UNAUTHENTICATED = 16;

export const ctl = defineCommand({
  name: 'ctl',
  summary: 'inspect and steer a running cluster',
  details:
    'Calls the gRPC API of any one process, which answers for the whole cluster. The actions are:\n\n' +
    formatTable(ACTION_ROWS).trimEnd(),
  examples: [
    'status',
    'ban ann 3600 "no spam, please"',
    'config budgetKbit=128 --server 10.0.0.7:50051 --api-secret-file api.key',
  ],
  argument: ['<ACTION...>', 'an action and its arguments'],
  switches: { json: 'print JSON instead of a table' },
  settings: ['server', 'grpcPort', 'apiSecretFile', 'tlsCaFile', 'tlsCertFile', 'tlsKeyFile'],
  async run({ settings, args, switches, terminal, lifetime }) {
    const action = parseAction(args);
    const { server, grpcPort = DEFAULT_GRPC_PORT } = settings;
    if (server === undefined && grpcPort === 0) throw new UsageError('--grpc-port 0 names no port; give --server');
    const address = server?.address ?? `127.0.0.1:${grpcPort}`;
    const ca = await readCertificates(settings.tlsCaFile);
    const identity = await readIdentity('--tls', settings.tlsCertFile, settings.tlsKeyFile);
    const tls = server?.tls === true || ca !== undefined || identity ? { ca, ...identity } : undefined;
    const client = await grpcClient(CONTROL_API, { address, tls, secret: await readApiSecret(settings.apiSecretFile) });
    lifetime.onEnd(() => client.close());

    const outcome = await lifetime.unlessStopped(action(client)).catch((error: unknown) => {
      throw explain(error, address);
    });
    if (outcome === undefined) throw new Error('interrupted; the call may or may not have been carried out');
    terminal.print(switches.has('json') ? `${JSON.stringify(outcome.json, undefined, 2)}\n` : outcome.text);
  },
});

function explain(error: unknown, address: string): unknown {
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
      'and --server and the --tls flags',
  );
}
