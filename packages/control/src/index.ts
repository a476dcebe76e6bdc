export { startAgent, type Member } from './agent.ts';
export { Asker } from './asker.ts';
export { CONTROL_API, controlService } from './control-api.ts';
export { Control, MAX_BAN_SECONDS, MAX_TRACE_SECONDS } from './control.ts';
export { fromFacts } from './facts.ts';
export { LiveConfig } from './live-config.ts';
export { LIVE_SETTINGS, type LiveValues } from './live-settings.ts';
export { MAX_PLAYER_JSON_BYTES } from './player-copies.ts';
