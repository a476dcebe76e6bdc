import { claimForFramework } from '@fraynet/telemetry/adapters';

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
