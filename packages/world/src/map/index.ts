export type { Character } from './mover.ts';
export { defineMap, outlineOf, type CollisionMap } from './define-map.ts';
export { MapError, withMapErrors } from './map-checks.ts';
export { readHeightmap } from './read-heightmap.ts';
export type { Box } from './boxes.ts';
export { MapRay } from './geometry.ts';
