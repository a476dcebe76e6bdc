/** An entity is drawn this many of its tier's intervals in the past, so that losing one update leaves no gap. */
export const DELAY_INTERVALS = 2;
/** When its tier changes, its time runs at up to this pace until the delay is right. */
export const FASTEST_PACE = 4;
