import { randomBytes } from 'node:crypto';
import { DEFAULT_PROTOCOL_ID, mintToken, parseAddress, parsePrivateKey } from '@fraynet/transport';

export interface TokenOptions {
  /** The gateways' private key: 32 bytes, or 64 hex digits as in a key file. */
  readonly privateKey: Uint8Array | string;
  /** The addresses that gateways advertise, such as `203.0.113.5:7777`, in the order to try them. */
  readonly gateways: readonly string[];
  /** Who the player is: up to 64 bytes of text. */
  readonly account: string;
  /** Up to 160 bytes that `onJoin` reads as `player.data`, and no client can read or change. @defaultValue none */
  readonly data?: Uint8Array;
  /** As the gateways' `--protocol-id`, if they have one. @defaultValue the gateways' own default */
  readonly protocolId?: bigint;
  /** How long the client has to use it. At most 600. @defaultValue 60 */
  readonly expireSeconds?: number;
}

/**
 * Makes a connect token for one login. A studio's backend calls this, and hands the token to the client over HTTPS.
 * @example const token = createToken({ privateKey, gateways: ['203.0.113.5:7777'], account: 'ann' });
 */
export function createToken({
  privateKey,
  gateways,
  protocolId = DEFAULT_PROTOCOL_ID,
  account,
  data,
  expireSeconds,
}: TokenOptions): Uint8Array {
  return mintToken({
    privateKey: typeof privateKey === 'string' ? parsePrivateKey(privateKey, 'privateKey') : privateKey,
    addresses: gateways.map((gateway) => parseAddress(gateway)),
    protocolId,
    account,
    data,
    expireSeconds,
    nowUnixSeconds: Math.floor(Date.now() / 1000),
    random: randomBytes,
  });
}
