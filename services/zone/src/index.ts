export { RegionState } from './region/region-state.ts';
export { Region, type Arrival } from './region/region.ts';
export { startZone } from './start-zone.ts';
export { ZoneCore } from './zone-core.ts';
