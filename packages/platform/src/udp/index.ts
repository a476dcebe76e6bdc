export { loadUdpPath, type UdpPreference } from './load-udp-path.ts';
export { loadSodiumAeads } from './sodium-aead.ts';
export type { UdpOptions, UdpPath, UdpSockets } from './udp.ts';
