/*
 * A lobby's traffic shares the connection with the world's. Each parcel names the other end: 0 is the lobby, and 1 + N
 * the peer in seat N of the room. From a client, an unreliable parcel for any seat goes to every other seat.
 *
 *   reliable message   | 0 | 4 | end | bytes |                 from the lobby and empty: say hello again
 *   lobby frame        for each parcel: | end | length (u16, little-endian) | bytes |
 */
const MARK = [0, 4] as const;
const HEADER_BYTES = 3;

export const LOBBY_END = 0;
export const FIRST_SEAT_END = 1;
/** Of an unreliable one. */
export const MAX_PARCEL_BYTES = 900;

export interface LobbyParcel {
  readonly end: number;
  readonly bytes: Uint8Array;
}

export function writeReliableParcel({ end, bytes }: LobbyParcel): Uint8Array {
  return withHeader([...MARK, end], bytes);
}

/** Undefined for any other reliable message. */
export function readReliableParcel(message: Uint8Array): LobbyParcel | undefined {
  if (message.length < HEADER_BYTES || message[0] !== MARK[0] || message[1] !== MARK[1]) return undefined;
  return { end: message[2], bytes: message.subarray(HEADER_BYTES) };
}

/** A lobby frame holds one or more of these. */
export function writeLooseParcel({ end, bytes }: LobbyParcel): Uint8Array {
  return withHeader([end, bytes.length & 0xff, bytes.length >> 8], bytes);
}

/** Copies each parcel out of a frame. Undefined if the frame is malformed. */
export function readLooseParcels(frame: Uint8Array): LobbyParcel[] | undefined {
  const parcels: LobbyParcel[] = [];
  for (let at = 0; at < frame.length;) {
    const length = frame[at + 1] | (frame[at + 2] << 8);
    const start = at + HEADER_BYTES;
    if (length > MAX_PARCEL_BYTES || start + length > frame.length) return undefined;
    parcels.push({ end: frame[at], bytes: new Uint8Array(frame.subarray(start, start + length)) });
    at = start + length;
  }
  return parcels;
}

function withHeader(header: readonly number[], bytes: Uint8Array): Uint8Array {
  const whole = new Uint8Array(header.length + bytes.length);
  whole.set(header);
  whole.set(bytes, header.length);
  return whole;
}
