import type { GrpcApi, GrpcService } from '@fraynet/rpc';
import type { Control } from './control.ts';
import type { KickRequest, SettingChange } from './messages.ts';

export const CONTROL_API: GrpcApi = { file: 'fraynet/control/v1/control.proto', name: 'fraynet.control.v1.Control' };

/** `control` is asked at each call, and throws while the process is not yet on the bus. */
export function controlService(control: () => Control): GrpcService {
  const empty = (): object => ({});
  return {
    ...CONTROL_API,
    methods: {
      Status: () => control().status(),
      GetPlayer: ({ account }: { account: string }) => control().player(account),
      TracePlayer: ({ account, seconds }: { account: string; seconds: number }) =>
        control().tracePlayer(account, seconds),
      Kick: (request: KickRequest) => control().kick(request),
      Unban: ({ account }: { account: string }) => control().unban(account).then(empty),
      ExportPlayer: ({ account }: { account: string }) => control().exportPlayer(account),
      ImportPlayer: (requests: AsyncIterable<{ account: string; json: string }>) =>
        control().importPlayer(requests).then(empty),
      Drain: ({ processId }: { processId: string }) => control().drain(processId).then(empty),
      GetConfig: () => control().config(),
      SetConfig: ({ changes }: { changes: SettingChange[] }) => control().setConfig(changes),
    },
  };
}
