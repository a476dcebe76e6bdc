import { setFlagsFromString } from 'node:v8';

/** The most that V8 would choose by itself. */
const MOST_GROWTH_PERCENT = 300;
const SMALL_GROWTH_PERCENT = 30;

/**
 * Bus messages are tens of megabytes of short-lived buffers a second, which V8 counts against the limit of the old
 * generation. A service's heap is so small that they would reach that limit several times a second, each time at the
 * cost of a full collection. With more headroom, minor collections free them first.
 */
export function raiseHeapHeadroom(): void {
  setFlagsFromString(`--heap-growing-percent=${MOST_GROWTH_PERCENT}`);
}

/** A command that goes through a whole store has no tick to keep, and would otherwise hold three times its heap in garbage. */
export function lowerHeapHeadroom(): void {
  setFlagsFromString(`--heap-growing-percent=${SMALL_GROWTH_PERCENT}`);
}
