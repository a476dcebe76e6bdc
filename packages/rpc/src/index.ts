import type { GrpcApi, GrpcClient, GrpcListener, GrpcOptions, GrpcTarget } from './grpc.ts';

export * from './api-access.ts';
export type * from './grpc.ts';
export * from './http-listener.ts';

// The gRPC libraries take tens of megabytes, so only a process that serves or calls an API loads them.

/** Serves unary methods, with the standard health checks and reflection. */
export async function listenGrpc(options: GrpcOptions): Promise<GrpcListener> {
  return (await import('./grpc-js.ts')).listen(options);
}

export async function grpcClient(api: GrpcApi, target: GrpcTarget): Promise<GrpcClient> {
  return (await import('./grpc-js.ts')).openClient(api, target);
}
