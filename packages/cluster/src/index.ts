export { CONTROL_API, controlService } from './control/control-api.ts';
export type { LiveValues } from './control/live-settings.ts';
export type {
  Config,
  Fact,
  GetPlayerResponse,
  KickResponse,
  Process,
  SettingChange,
  StatusResponse,
} from './control/messages.ts';
export type { BusCore, RunningCore } from './run-on-bus.ts';
export type { Facts, Service, ServiceContext } from './service.ts';
export { HandlerGuard } from './watchdog/handler-guard.ts';
export { NO_WATCHDOG, Strikes, type Watchdog } from './watchdog/watchdog.ts';
export { fromFacts } from './control/facts.ts';
export { AwakeClock } from './awake-clock.ts';
export { MAX_EPOCH, MAX_REGIONS, RegionDirectory } from './ownership.ts';
export { MAX_TICK, TickClock, Timeline } from './timeline.ts';
export { Membership, type Member } from './membership.ts';
