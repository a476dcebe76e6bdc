// The types of gRPC servers and clients, as the rest of Fraynet sees them. grpc-js.ts implements them.
import type { Log, Tracer } from '@fraynet/telemetry';
import type { ApiAccess } from './api-access.ts';

export interface GrpcApi {
  /** Its .proto file, under proto/. */
  readonly file: string;
  /** With its package. */
  readonly name: string;
}

export interface GrpcService extends GrpcApi {
  /**
   * By their names in the file. A request has its fields in camelCase, with defaults filled in. A method whose requests
   * are a stream is given an async iterable of them.
   */
  readonly methods: Readonly<Record<string, (request: never) => object | Promise<object>>>;
}

export interface GrpcOptions {
  readonly host: string;
  /** 0 picks a free one. */
  readonly port: number;
  readonly access: ApiAccess;
  readonly services: readonly GrpcService[];
  readonly log: Log;
  readonly tracer?: Tracer;
}

export interface GrpcListener {
  /** HOST:PORT. */
  readonly address: string;
  /** What health checks are told. It starts as not ready. */
  setReady(ready: boolean): void;
  close(): Promise<void>;
}

/** PEM texts. Without `ca`, the system's authorities are trusted. */
export interface ClientTls {
  readonly ca?: string;
  readonly cert?: string;
  readonly key?: string;
}

export interface GrpcTarget {
  /** HOST:PORT. */
  readonly address: string;
  readonly secret?: string;
  readonly tls?: ClientTls;
}

export interface GrpcClient {
  /** Rejects with an error that has gRPC's `code` and `details`. For a stream of requests, give an array. */
  call<Response>(method: string, request?: object): Promise<Response>;
  close(): void;
}
