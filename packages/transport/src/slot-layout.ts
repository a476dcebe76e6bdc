/*
 * A link's slot, in words. Each part is laid out in the file named.
 *
 *     0  history   link/sent-packets.ts
 *    64  channel   netcode/secure-channel.ts
 *   100  acks      link/ack-ranges.ts
 *   124  reader    link/link-reader.ts
 *   128  sent      link/sent-packets.ts
 *   152  whatever the link's owner keeps there
 */
export const HISTORY_AT = 0;
export const CHANNEL_AT = 64;
export const ACKS_AT = 100;
export const READER_AT = 124;
export const SENT_AT = 128;
/** Where the owner's own words start. */
export const LINK_WORDS = 152;
