import { LINK_WORDS } from '@fraynet/transport';

/*
 * What a gateway keeps in a link's slot, all as floats. Whole numbers of 31 bits cost less as fields of its objects.
 *
 *   0       2          4            6     8        10           12       16          20         24
 *   | heard | input at | last batch | fed | entity | batch tick | budget | datagrams | reliable |
 */
export const HEARD_AWAKE_MS = LINK_WORDS;
export const INPUT_AT_MS = LINK_WORDS + 2;
export const LAST_BATCH_MS = LINK_WORDS + 4;
export const FED_AWAKE_MS = LINK_WORDS + 6;
export const ENTITY = LINK_WORDS + 8;
export const BATCH_TICK = LINK_WORDS + 10;
export const BUDGET_BUCKET = LINK_WORDS + 12;
export const DATAGRAM_BUCKET = LINK_WORDS + 16;
export const RELIABLE_BUCKET = LINK_WORDS + 20;
export const CONNECTION_WORDS = LINK_WORDS + 24;
