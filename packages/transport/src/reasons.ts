/** Why a session ended. A reason's position is its code on the wire and on the bus, so new ones go last. */
export const DISCONNECT_REASONS = [
  'left',
  'timed-out',
  'replaced',
  'kicked',
  'server-shutdown',
  'server-full',
  'server-error',
  'session-lost',
  'schema-mismatch',
  'protocol-error',
  'backlog',
  'flooding',
  'banned',
  'superseded',
  'token-invalid',
  'token-expired',
  'denied',
  'no-response',
  'bottleneck',
  'idle',
  'lagging',
] as const;

export type DisconnectReason = (typeof DISCONNECT_REASONS)[number];

export function reasonCode(reason: DisconnectReason): number {
  return DISCONNECT_REASONS.indexOf(reason);
}

/** A code from a newer peer reads as `server-error`. */
export function reasonOfCode(code: number): DisconnectReason {
  return DISCONNECT_REASONS.at(code) ?? 'server-error';
}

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
