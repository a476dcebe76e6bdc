import { errorMessage } from '@fraynet/telemetry';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { dgramPath } from './dgram-path.ts';
import { loadAddon, nativePath } from './native-path.ts';
import type { UdpPath } from './sockets.ts';

export { loadSodiumAeads } from './dgram-path.ts';
export type { UdpPath, UdpSockets } from './sockets.ts';
export { withWebSocket } from './websocket/with-websocket.ts';

/** Without the addon, `native` throws, and `auto` returns the dgram path with a `fallbackReason`. */
export function loadUdpPath(preference: 'auto' | UdpPath['name']): UdpPath {
  if (preference === 'dgram') return dgramPath();
  try {
    return nativePath(loadAddon(packageRoot()));
  } catch (error) {
    if (preference === 'native') throw error;
    return { ...dgramPath(), fallbackReason: errorMessage(error) };
  }
}
