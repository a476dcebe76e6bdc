export { LobbyCluster } from './support/lobby-cluster.ts';
export { victimWindowMs } from './support/peek.ts';
export { contextOf, faultsOf, fileOf, Tape, Tapes, verdictsOf } from './support/tapes.ts';
export {
  shuttle,
  STILL,
  watchGaps,
  YardCluster,
  type Yard,
  type YardOptions,
  type YardPlayer,
} from './support/yard.ts';
