/** At-most-once messages by subject, in order per publisher. */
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
