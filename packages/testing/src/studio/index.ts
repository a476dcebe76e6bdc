// fraynet/testing: a game on the real cores, in virtual time.
export type { TestCluster, TestLink, TestPlayer, TestUpgradeOptions } from './api.ts';
export { startCluster } from './start-cluster.ts';
