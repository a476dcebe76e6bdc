export { Bottleneck, VirtualPlayer, type PlayerOptions } from './virtual-player.ts';
export { alive, Scheduler, VirtualBus, VirtualProcess, type ServiceCore } from './virtual-bus.ts';
export type { TestClusterOptions, TestPlayer } from './studio/api.ts';
export { startCluster } from './studio/start-cluster.ts';
export { viewDifferences } from './view-check.ts';
export { VirtualCluster, type ClusterOptions } from './virtual-cluster.ts';
export { MAX_REWIND_MS, SYNC_MS } from './virtual-store.ts';
export { contextOf, faultsOf, fileOf, seekEach, Tape, Tapes, verdictsOf } from './recordings.ts';
