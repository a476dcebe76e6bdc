export { checkExposure, isLoopback, type ApiAccess } from './api-access.ts';
export { ApiError } from './api-error.ts';
export type { ClientTls, GrpcApi, GrpcClient, GrpcListener, GrpcService } from './grpc.ts';
export { listenHttp, listenPages, type Pages } from './http-listener.ts';
export type { JsonRoute } from './json-route.ts';
export { grpcClient, listenGrpc } from './load-grpc.ts';
