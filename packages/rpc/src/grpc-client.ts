import { isIP } from 'node:net';
import { checkServerIdentity } from 'node:tls';
import { Client, credentials, Metadata, type ChannelCredentials } from '@grpc/grpc-js';
import type { ClientTls, GrpcApi, GrpcClient, GrpcTarget } from './grpc.ts';
import { definitionOf } from './proto-files.ts';

/** Longer than a server takes to give up on the bus and the store. */
const CALL_TIMEOUT_MS = 30_000;

/** More than the largest player's JSON. */
const MAX_RESPONSE_BYTES = 64 * 1024 * 1024;

export function openClient(api: GrpcApi, { address, secret, tls }: GrpcTarget): GrpcClient {
  const definition = definitionOf(api);
  const host = address.replace(/:\d+$/, '').replace(/^\[(.*)\]$/, '$1');
  const client = new Client(address, tls ? tlsCredentials(tls, host) : credentials.createInsecure(), {
    'grpc.max_receive_message_length': MAX_RESPONSE_BYTES,
    // A proxy that is set for downloads must not be handed the secret.
    'grpc.enable_http_proxy': 0,
    // The library would send an IP address as the TLS server name, which is not allowed.
    ...(tls && isIP(host) !== 0 && { 'grpc.ssl_target_name_override': 'fraynet.invalid' }),
  });
  const metadata = new Metadata();
  if (secret !== undefined) metadata.set('authorization', `Bearer ${secret}`);

  return {
    call: <Response>(method: string, request = {}) =>
      new Promise<Response>((resolve, reject) => {
        const { path, requestStream, requestSerialize: encode, responseDeserialize: decode } = definition[method];
        const options = { deadline: Date.now() + CALL_TIMEOUT_MS };
        const done = (error: Error | null, value: unknown): void => {
          if (error) reject(error);
          else resolve(value as Response);
        };
        if (requestStream) {
          const stream = client.makeClientStreamRequest(path, encode, decode, metadata, options, done);
          for (const message of [request].flat()) stream.write(message);
          stream.end();
        } else {
          client.makeUnaryRequest(path, encode, decode, request, metadata, options, done);
        }
      }),
    close: () => client.close(),
  };
}

function tlsCredentials({ ca, cert, key }: ClientTls, host: string): ChannelCredentials {
  const bytes = (pem?: string): Buffer | null => (pem === undefined ? null : Buffer.from(pem));
  return credentials.createSsl(bytes(ca), bytes(key), bytes(cert), {
    checkServerIdentity: (_name, certificate) => checkServerIdentity(host, certificate),
  });
}
