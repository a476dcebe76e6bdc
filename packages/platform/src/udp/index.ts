export { loadUdpPath, type UdpPreference } from './load-udp-path.ts';
export type { UdpOptions, UdpPath, UdpSockets } from './udp.ts';
