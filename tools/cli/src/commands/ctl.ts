import { CONTROL_API } from '@fraynet/cluster';
import { formatTable } from '@fraynet/text';
import { CALLER_SETTINGS, openApi } from '../api-client.ts';
import { ACTION_ROWS, parseAction } from '../ctl/actions.ts';
import { DEFAULT_GRPC_PORT } from '../settings/table.ts';
import { UsageError } from '../usage-error.ts';
import { defineCommand } from './command.ts';

export const ctl = defineCommand({
  name: 'ctl',
  summary: 'inspect and steer a running cluster',
  details:
    'Calls the gRPC API of any one process, which answers for the whole cluster. The actions are:\n\n' +
    formatTable(ACTION_ROWS).trimEnd(),
  examples: [
    'status',
    'ban ann 3600 "no spam, please"',
    'export ann ann.json',
    'config budgetKbit=128 --server 10.0.0.7:50051 --api-secret-file api.key',
  ],
  argument: ['<ACTION...>', 'an action and its arguments'],
  switches: { json: 'print JSON instead of a table' },
  settings: ['server', 'grpcPort', ...CALLER_SETTINGS],
  async run({ settings, args, switches, terminal, lifetime }) {
    const action = parseAction(args);
    const { server, grpcPort = DEFAULT_GRPC_PORT } = settings;
    if (server === undefined && grpcPort === 0) throw new UsageError('--grpc-port 0 names no port; give --server');
    const client = await openApi(
      CONTROL_API,
      server ?? { address: `127.0.0.1:${grpcPort}`, tls: false },
      '--server',
      settings,
    );
    lifetime.onEnd(() => client.close());

    const outcome = await lifetime.unlessStopped(action(client));
    if (outcome === undefined) throw new Error('interrupted; the call may or may not have been carried out');
    const { text, json } = outcome;
    terminal.print(switches.has('json') && json ? `${JSON.stringify(json, undefined, 2)}\n` : text);
  },
});
