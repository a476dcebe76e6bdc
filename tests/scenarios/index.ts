export { LobbyCluster } from './support/lobby-cluster.ts';
export {
  shuttle,
  STILL,
  watchGaps,
  FeatureCluster,
  type FeatureGame,
  type FeatureOptions,
  type FeaturePlayer,
} from './support/feature-cluster.ts';
