export { Narrows } from './narrows.ts';
export { Scheduler } from './scheduler.ts';
export type { TestClusterOptions, TestPlayer } from './studio/api.ts';
export { startCluster } from './studio/start-cluster.ts';
export { viewDifferences } from './view-check.ts';
export { VirtualBus, VirtualProcess, type ServiceCore } from './virtual-bus.ts';
export { VirtualCluster, type ClusterOptions } from './virtual-cluster.ts';
export { VirtualPlayer, type PlayerOptions } from './virtual-player.ts';
export { MAX_REWIND_MS, SYNC_MS } from './virtual-store.ts';
