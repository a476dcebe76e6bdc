export type { Character } from './character.ts';
export { defineMap, outlineOf, type CollisionMap } from './define-map.ts';
export { MapError, withMapErrors } from './map-checks.ts';
export { readHeightmap } from './read-heightmap.ts';
export type { Box } from './solid.ts';
export { MapRay } from './ray.ts';
