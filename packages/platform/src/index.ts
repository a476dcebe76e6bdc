export type { Bus } from './bus/bus.ts';
export * from './ports.ts';
export type { Service, ServiceContext } from './service.ts';
export type { Bucket, Store, StoreEntry } from './store/store.ts';
export * from './udp/index.ts';
