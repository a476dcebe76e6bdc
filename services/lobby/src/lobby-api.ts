// The gRPC and HTTP API for a studio's backend. `lobby` is asked at each call, and throws until it has started.
import { ApiError, type GrpcApi, type GrpcService, type JsonRoute } from '@fraynet/rpc';
import { MAX_ACCOUNT_BYTES } from '@fraynet/transport';
import { z } from 'zod';
import type { Lobby } from './start-lobby.ts';
import type { TokenRequest } from './tokens.ts';

export const LOBBY_API: GrpcApi = { file: 'fraynet/lobby/v1/lobby.proto', name: 'fraynet.lobby.v1.Lobby' };

/** Many languages write a field that is not set as null. */
const JSON_REQUEST = z.strictObject({
  account: z.string(),
  data: z.base64().nullish(),
  expireSeconds: z.number().nullish(),
});

export function lobbyService(lobby: () => Lobby): GrpcService {
  const IssueToken = ({ account, data, expireSeconds }: Required<TokenRequest>): Promise<object> =>
    lobby().issue({ account, data, expireSeconds: expireSeconds === 0 ? undefined : expireSeconds });
  const ExplainMatch = ({ account }: { account: string }): object => lobby().explain(account);
  const BanFromRooms = async ({ account, seconds }: { account: string; seconds: number }): Promise<object> => {
    if (account === '' || Buffer.byteLength(account) > MAX_ACCOUNT_BYTES)
      throw new ApiError('invalid', `an account has 1 to ${MAX_ACCOUNT_BYTES} bytes`);
    await lobby().banFromRooms(account, seconds);
    return {};
  };
  return { ...LOBBY_API, methods: { IssueToken, ExplainMatch, BanFromRooms } };
}

export function tokenRoute(lobby: () => Lobby): JsonRoute {
  return {
    path: '/v1/tokens',
    async answer(body): Promise<object> {
      const parsed = JSON_REQUEST.safeParse(body);
      if (!parsed.success) {
        const [{ path, message }] = parsed.error.issues;
        const shape = '{"account": TEXT}, and optionally "data": BASE64 and "expireSeconds": NUMBER';
        throw new ApiError('invalid', `${path.join('.') || 'the body'}: ${message}; send ${shape}`);
      }
      const { account, data, expireSeconds } = parsed.data;
      const request = { account, data: Buffer.from(data ?? '', 'base64'), expireSeconds: expireSeconds ?? undefined };
      const issued = await lobby().issue(request);
      return { ...issued, token: Buffer.from(issued.token).toString('base64') };
    },
  };
}
