export { RegionState } from './region/region-state.ts';
export { Region } from './region/region.ts';
export { startZone } from './start-zone.ts';
export { parseRecord, type PlayerRecord } from './storage/player-record.ts';
export type { StorePort, StoreReply, StoreRequest } from './storage/zone-store.ts';
export { ban, kick } from './zone-admin.ts';
export { ZoneCore } from './zone-core.ts';
