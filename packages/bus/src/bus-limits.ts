/** NATS's default, which the embedded bus shares so that a game that runs on one runs on the other. */
export const MAX_MESSAGE_BYTES = 1024 * 1024;

/** Published bytes that may wait to be taken: several seconds of a full battle. Past it, a publish is lost. */
export const MAX_BACKLOG_BYTES = 32 * 1024 * 1024;

export function checkMessageSize(subject: string, bytes: Uint8Array): void {
  if (bytes.length > MAX_MESSAGE_BYTES) {
    throw new RangeError(`a message to ${subject} has ${bytes.length} bytes, over the limit of ${MAX_MESSAGE_BYTES}`);
  }
}
