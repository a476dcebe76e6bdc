/** A UDP endpoint. */
export interface Address {
  readonly family: 4 | 6;
  /** 16 bytes in network order; an IPv4 address fills the first four, and the rest are zero. */
  readonly ip: Uint8Array;
  readonly port: number;
}
