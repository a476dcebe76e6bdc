export { loadUdpPath } from './load-udp-path.ts';
export { loadSodiumAeads } from './sodium-aead.ts';
export type { UdpPath, UdpSockets } from './udp.ts';
export { withWebSocket } from './websocket/with-websocket.ts';
