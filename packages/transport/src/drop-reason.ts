/** Why the transport ignored a datagram, or a part of one. */
export type DropReason =
  | 'packet-malformed'
  | 'packet-unexpected'
  | 'packet-unknown-source'
  | 'packet-replayed'
  | 'packet-forged'
  | 'frame-malformed'
  | 'frame-stale'
  | 'reliable-window'
  | 'reliable-paused'
  | 'message-oversized';
