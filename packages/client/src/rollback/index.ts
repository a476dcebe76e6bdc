export type { Match } from './match.ts';
export { Peer } from './peer.ts';
export type { PeerPorts } from './participant.ts';
