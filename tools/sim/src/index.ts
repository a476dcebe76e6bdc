export { viewDifferences } from './view-check.ts';
export { VirtualCluster, type ClusterOptions } from './virtual-cluster.ts';
export type { PlayerOptions, VirtualPlayer } from './virtual-player.ts';
