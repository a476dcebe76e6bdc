export { AoiCore } from './aoi-core.ts';
export { startAoi } from './start-aoi.ts';
