import { randomBytes } from 'node:crypto';
import { mintToken } from '@fraynet/transport';
import type { Seat } from './roster.ts';

export type TokenSource =
  | { readonly privateKey: Uint8Array }
  /** A lobby, which also chooses the gateways. */
  | { readonly issue: (account: string, data: Uint8Array | undefined) => Promise<Uint8Array> };

/** Gives a new token for a seat's account, or undefined while that is on its way. */
export function tokensFrom(
  source: TokenSource,
  { protocolId, data }: { readonly protocolId: bigint; readonly data: Uint8Array | undefined },
  onError: (error: unknown) => void,
): (seat: Seat) => Uint8Array | undefined {
  const prefix = `bot-${randomBytes(6).toString('hex')}`;
  const asked = new Map<number, Uint8Array | undefined>();
  return ({ index, gateways: addresses }) => {
    const account = `${prefix}-${index}`;
    if ('privateKey' in source)
      return mintToken({
        ...source,
        protocolId,
        addresses,
        nowUnixSeconds: Date.now() / 1000,
        account,
        data,
        random: randomBytes,
      });
    const token = asked.get(index);
    if (token) {
      asked.delete(index);
    } else if (!asked.has(index)) {
      asked.set(index, undefined);
      source.issue(account, data).then((issued) => asked.set(index, issued), onError);
    }
    return token;
  };
}
