export { ApiError, checkExposure, isLoopback, type ApiAccess } from './api-access.ts';
export {
  grpcClient,
  listenGrpc,
  type ClientTls,
  type GrpcApi,
  type GrpcClient,
  type GrpcListener,
  type GrpcService,
} from './grpc.ts';
export { listenHttp, listenPages, type JsonRoute, type Pages } from './http-listener.ts';
