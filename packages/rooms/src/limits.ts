// The limits that a lobby and its clients both keep to.

export const MAX_PARTY_SIZE = 8;
export const MAX_ROOM_SIZE = 64;
/** The most characters that a game may allow in a line of chat. */
export const MAX_CHAT_LENGTH = 500;
/** The most bytes of JSON that a shared value or a room's settings may come to. */
export const MAX_VALUE_LENGTH = 2048;

/** How many of one client's requests may be unanswered. */
export const MAX_PENDING_REQUESTS = 64;
/** The longest request is a peer's report on its match. */
export const MAX_REQUEST_BYTES = 32 * 1024;
/** The most players that a search may name or return. */
export const MAX_LISTED = 100;
/** The longest name of an account, a mode, a group or a value that a client may send. */
export const MAX_NAME_LENGTH = 64;

/** A seat is a room slot as a rollback match sees it. Seats count from 0, and a set of them fits in a byte. */
export const MAX_SEATS = 8;
/** This is a hundred days of a match at the fastest tick rate, and fits well within 32 bits. */
export const MAX_TICK = 2 ** 30;
/** A peer whose inputs are later than this is dropped from its match. */
export const WINDOW_MS = 1000;
/** How far a peer may run ahead of its confirmed tick: long enough to agree on one drop while another peer dies too. */
export const HISTORY_MS = 5000;
export const MAX_INPUT_BYTES = 32;
/** At this rate, each input goes out in six datagrams before it must share their space with older inputs. */
export const MAX_INPUT_BYTES_PER_SECOND = 1920;
/** A peer keeps a copy of the state for each tick of its history. */
export const MAX_STATE_BYTES = 64 * 1024;
export const MAX_EVENTS_PER_TICK = 256;
