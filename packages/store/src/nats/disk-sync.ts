// JetStream acks a write before it is on disk, unless its server runs with `sync_interval: always`. A server shows that
// setting only to its system account and on its monitoring port, so a service can tell no more than is checked here.
import type { StreamConfig } from 'nats';

/** Whether a nats-server of this version, such as `2.10.29` or `v2.11.0-RC.1`, has `sync_interval`. */
export function canSyncAlways(version: string): boolean {
  const parts = /(\d+)\.(\d+)\.\d+/.exec(version);
  // A build that does not say is taken for a new one: it then either syncs, or refuses the setting by name.
  if (!parts) return true;
  const [major, minor] = [Number(parts[1]), Number(parts[2])];
  return major > 2 || (major === 2 && minor >= 10);
}

/** Says why a bucket's acked writes are not on disk, and what to do. Undefined if nothing shows that they are not. */
export function whyUnsynced(
  serverVersion: string,
  stream: Pick<StreamConfig, 'name'> & { readonly persist_mode?: string },
): string | undefined {
  if (!canSyncAlways(serverVersion))
    return `nats-server ${serverVersion} cannot sync each write; run 2.10 or later with \`sync_interval: always\``;
  // From 2.12, this overrides the server's setting.
  if (stream.persist_mode === 'async')
    return `the stream ${stream.name} has \`persist_mode: async\`; restore it into a stream without that`;
  return undefined;
}
