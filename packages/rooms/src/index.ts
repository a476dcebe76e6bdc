export type { Criterion, Profile } from './profile.ts';
