// The names that processes use on the bus, and the timing of beacons that they must agree on.

/** How often each service publishes its beacon, the message that says that it is alive and what it holds. */
export const BEACON_MS = 100;

/**
 * Zones that are this far behind a gateway have lost the timeline, as when all of them died and the new ones could not
 * hear it. The gateway then keeps its own, which its clients are on, and the zones catch up.
 */
export const TIMELINE_LOST_MS = 500;

/** Beacons, for every process. */
export const PRESENCE_SUBJECT = 'fraynet.presence';
/** Questions for every zone. */
export const ZONES_SUBJECT = 'fraynet.zones';
/** Messages for every lobby. */
export const LOBBIES_SUBJECT = 'fraynet.lobbies';
/** Unreliable events for every player, which each aoi passes on. */
export const ANNOUNCEMENTS_SUBJECT = 'fraynet.announcements';
const PROCESS_PREFIX = 'fraynet.process.';

/** Process ids become part of a subject, so one that could hold a dot, a space or a wildcard is refused. */
export function isProcessId(id: string): boolean {
  return /^[a-z0-9-]{1,64}$/i.test(id);
}

/** Where the messages for one process go. */
export function processSubject(id: string): string {
  if (!isProcessId(id)) throw new RangeError(`${JSON.stringify(id)} is not a process id`);
  return PROCESS_PREFIX + id;
}

export function isProcessSubject(subject: string): boolean {
  return subject.startsWith(PROCESS_PREFIX);
}

// How several worlds share one NATS. A world with no namespace has the subjects `fraynet.*` and the KV buckets
// `fraynet-*`. Every name of a namespace starts with `fraynet_NAME`, and then a dot or an underscore. A namespace may hold
// neither of those, so no name belongs to two worlds.

export function checkNamespace(namespace: string): void {
  if (!/^[a-z0-9-]{1,32}$/.test(namespace))
    throw new RangeError(`${JSON.stringify(namespace)} is not a namespace: use 1 to 32 of a-z, 0-9 and -`);
}

export function subjectPrefixOf(namespace: string | undefined): string {
  return namespace === undefined ? '' : `fraynet_${namespace}.`;
}

export function kvNameOf(namespace: string | undefined, bucket: string): string {
  return namespace === undefined ? `fraynet-${bucket}` : `fraynet_${namespace}_${bucket}`;
}
