/** Seats are numbered from 0, and a set of them is a byte. */
export const MAX_SEATS = 8;
/** A hundred days at the fastest rate, and well within a lane. */
export const MAX_TICK = 2 ** 30;
/** A peer whose inputs are later than this is dropped. */
export const WINDOW_MS = 1000;
/** How far a peer runs ahead of its confirmed tick: enough to agree on a drop while another peer dies too. */
export const HISTORY_MS = 5000;
export const MAX_INPUT_BYTES = 32;
/** So that each input goes out in six datagrams before it has to take turns with older ones. */
export const MAX_INPUT_BYTES_PER_SECOND = 1920;
/** A peer keeps a copy for each tick of its history. */
export const MAX_STATE_BYTES = 64 * 1024;
export const MAX_EVENTS_PER_TICK = 256;
