/** How often a service sends its beacon. */
export const BEACON_MS = 100;

/**
 * Zones that are this far behind a gateway have lost the timeline, as when all of them died and the new ones could not
 * hear it. The gateway then keeps its own, which its clients are on, and the zones catch up.
 */
export const TIMELINE_LOST_MS = 500;

/** Where beacons go. */
export const PRESENCE_SUBJECT = 'fraynet.presence';

/** Where questions for every zone go. */
export const ZONES_SUBJECT = 'fraynet.zones';

/** Where messages for every lobby go. */
export const LOBBIES_SUBJECT = 'fraynet.lobbies';

/** Where unreliable events for every player go. */
export const ANNOUNCEMENTS_SUBJECT = 'fraynet.announcements';

/** Process ids become part of a subject, so one that could hold a dot, a space or a wildcard is refused. */
export function isProcessId(id: string): boolean {
  return /^[a-z0-9-]{1,64}$/i.test(id);
}

/** Where the messages for one process go. */
export function processSubject(id: string): string {
  if (!isProcessId(id)) throw new RangeError(`${JSON.stringify(id)} is not a process id`);
  return `fraynet.process.${id}`;
}

/** Where a region's states go. */
export function stateSubject(region: number): string {
  return `fraynet.state.${region}`;
}
