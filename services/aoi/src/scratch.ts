import { MAX_ENTITIES } from '@fraynet/world';

/*
 * What the hot loops read and write during one send, and which means nothing outside it. Such arrays, here and in the
 * files that own them, are constants of their modules because V8 then compiles in their addresses and lengths, which
 * halves the loops' instructions. Pages that are never touched take no memory.
 */

/** Every entity of a region, and as many again whose handles are resting. */
export const MAX_SLOTS = 2 * MAX_ENTITIES;
/** No batch is larger, so none has more pieces. */
export const MAX_BATCH_BYTES = 1200;

/** The pieces of the open batch. */
export const batchPieces = new Uint16Array(MAX_BATCH_BYTES);
