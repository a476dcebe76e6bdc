export type { Match, MatchListener, MatchStats, MatchStatus } from './match.ts';
export { Peer, type PeerOptions } from './peer.ts';
export type { PeerPorts } from './tenure.ts';
