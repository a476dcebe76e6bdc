/** The whole map is one region. */
export const REGION = 0;

/** How often a zone or an aoi sends its beacon. */
export const BEACON_MS = 100;

/** Where beacons go. */
export const PRESENCE_SUBJECT = 'fraynet.presence';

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
