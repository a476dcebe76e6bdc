/** An entity is drawn this many of its tier's intervals in the past, so that losing one update leaves no gap. */
export const DELAY_INTERVALS = 2;
/** A shot is rewound for at most this many times the mid tier's delay. What is drawn later than that is stale. */
export const MID_STRETCH = 1.5;
