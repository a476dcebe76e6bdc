export { MAX_SEATS, WINDOW_MS } from '../limits.ts';
export * from './datagram.ts';
export * from './definition.ts';
export * from './frame.ts';
export * from './referee.ts';
export * from './room-chunk.ts';
