// fraynet/rapier: rigid bodies and glTF collision, for a game's server and clients alike.
export { createPhysics, type Physics } from './physics.ts';
export type { BodyOptions, PhysicsOptions, Shape, StaticShape } from './options.ts';
export type { BodyState, PhysicalEntity } from './body-state.ts';
