import { randomBytes } from 'node:crypto';

/** A name for one run of a service, such as `zone-3fa9c1d2`. A restart gets a new one. */
export function newProcessId(role: string): string {
  return `${role}-${randomBytes(4).toString('hex')}`;
}
