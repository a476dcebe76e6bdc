export type { UdpOptions, UdpPath, UdpSockets } from './udp.ts';
