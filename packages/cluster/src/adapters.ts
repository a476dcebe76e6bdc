// What runs a core on real time and a real bus: its loop, the control plane and the watchdog's thread.
export { startAgent } from './control/agent.ts';
export { Asker } from './control/asker.ts';
export * from './control/control.ts';
export { LIVE_SETTINGS, LiveConfig } from './control/live-settings.ts';
export { MAX_PLAYER_JSON_BYTES } from './control/player-copies.ts';
export { runLoop, runOnBus, waitUntil } from './run-loop.ts';
export { newProcessId } from './service.ts';
export { killWhenStuck, startWatchdog } from './watchdog/start-watchdog.ts';
