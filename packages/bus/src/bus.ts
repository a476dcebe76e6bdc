// What a bus is, and the limits and the way of delivery that the embedded bus and the one on NATS share.
import { claimForFramework } from '@fraynet/telemetry/adapters';

/** Carries messages by subject. Each arrives once or not at all, and those of one publisher arrive in order. */
export interface Bus {
  /** Whether a publish has a chance of arriving. One made while this is false is lost. */
  readonly connected: boolean;
  /** Takes ownership of `bytes`. Throws over 1 MiB. Never calls a subscriber before it returns. */
  publish(subject: string, bytes: Uint8Array): void;
  /** The subject is literal, with no wildcard. `bytes` may be kept but not changed. Returns the way to unsubscribe. */
  subscribe(subject: string, onMessage: (bytes: Uint8Array) => void): () => void;
  /** Resolves once earlier publishes and subscriptions have taken effect. */
  flush(): Promise<void>;
  close(): Promise<void>;
}

/** NATS's default, which the embedded bus shares so that a game that runs on one runs on the other. */
export const MAX_MESSAGE_BYTES = 1024 * 1024;

/** Published bytes that may wait to be taken: several seconds of a full battle. Past it, a publish is lost. */
export const MAX_BACKLOG_BYTES = 32 * 1024 * 1024;

export function checkMessageSize(subject: string, bytes: Uint8Array): void {
  if (bytes.length > MAX_MESSAGE_BYTES) {
    throw new RangeError(`a message to ${subject} has ${bytes.length} bytes, over the limit of ${MAX_MESSAGE_BYTES}`);
  }
}

/**
 * A subscriber that throws has broken an invariant, so its error is raised as an uncaught one. It must not unwind the
 * bus: the NATS client would swallow it and stop reading, leaving a process that is alive but deaf.
 */
export function deliver(onMessage: (bytes: Uint8Array) => void, bytes: Uint8Array): void {
  claimForFramework();
  try {
    onMessage(bytes);
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}
