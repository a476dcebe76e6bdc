export { loadUdpPath } from './load-udp-path.ts';
export { loadSodiumAeads } from './dgram-path.ts';
export type { UdpPath, UdpSockets } from './sockets.ts';
export { withWebSocket } from './websocket/with-websocket.ts';
