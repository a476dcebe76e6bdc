// The gRPC libraries take tens of megabytes, so only a process that serves or calls an API loads them.
import type { GrpcApi, GrpcClient, GrpcListener, GrpcOptions, GrpcTarget } from './grpc.ts';

/** Serves unary methods, with the standard health checks and reflection. */
export async function listenGrpc(options: GrpcOptions): Promise<GrpcListener> {
  return (await import('./grpc-listener.ts')).listen(options);
}

export async function grpcClient(api: GrpcApi, target: GrpcTarget): Promise<GrpcClient> {
  return (await import('./grpc-client.ts')).openClient(api, target);
}
