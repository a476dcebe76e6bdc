// Checks the profile that a studio's hook returns, with errors that name the wrong field.
import type { Profile } from '@fraynet/rooms';
import { didYouMean } from '@fraynet/text';

/** A profile is stored with its player and with its room. */
const MAX_PROFILE_BYTES = 1024;
const MAX_ENTRIES = 32;
const MAX_TEXT_LENGTH = 64;
const MAX_RATING = 1e9;
const MAX_RTT_MS = 60_000;

type Reader<Value> = (value: unknown, field: string) => Value;

const READERS: { [Key in keyof Profile]-?: Reader<Profile[Key]> } = {
  rating: numberFrom(-MAX_RATING, MAX_RATING),
  disconnectRate: numberFrom(0, 1),
  country(value, field) {
    const code = text(value, field).trim();
    if (/^([a-z][a-z\d]{1,2})?$/i.test(code)) return code.toUpperCase() || undefined;
    throw wrong(field, 'a code of 2 or 3 letters, such as "DE"', value);
  },
  region: (value, field) => text(value, field).trim() || undefined,
  coordinates(value, field) {
    const { latitude, longitude } = Object.fromEntries(entriesOf(value, field, ['latitude', 'longitude']));
    if (latitude === undefined && longitude === undefined) return undefined;
    return {
      latitude: numberFrom(-90, 90)(latitude, `${field}.latitude`),
      longitude: numberFrom(-180, 180)(longitude, `${field}.longitude`),
    };
  },
  rttMs: recordOf(numberFrom(0, MAX_RTT_MS)),
  traits: recordOf((value, field) => {
    if (typeof value === 'boolean' || (typeof value === 'number' && Number.isFinite(value))) return value;
    if (typeof value === 'string') return text(value, field);
    throw wrong(field, 'text, a finite number or a boolean', value);
  }),
};

/** Checks and copies what a studio's hook returned. Null counts as absent. An error names the field. */
export function readProfile(value: unknown): Profile {
  const profile: Record<string, unknown> = {};
  for (const [key, given] of entriesOf(value ?? {}, 'profile', Object.keys(READERS))) {
    const read = READERS[key as keyof Profile](given, `profile.${key}`);
    if (read !== undefined) profile[key] = read;
  }
  const bytes = Buffer.byteLength(JSON.stringify(profile));
  if (bytes <= MAX_PROFILE_BYTES) return profile;
  throw new Error(`profile is ${bytes} bytes as JSON, over ${MAX_PROFILE_BYTES}; shorten its traits or rttMs`);
}

function numberFrom(least: number, most: number): Reader<number> {
  return (value, field) => {
    if (typeof value === 'number' && value >= least && value <= most) return value;
    throw wrong(field, `a number from ${least} to ${most}`, value);
  };
}

function text(value: unknown, field: string): string {
  if (typeof value === 'string' && value.length <= MAX_TEXT_LENGTH) return value;
  throw wrong(field, `text of at most ${MAX_TEXT_LENGTH} characters`, value);
}

function recordOf<Value>(read: Reader<Value>): Reader<Record<string, Value>> {
  return (value, field) =>
    Object.fromEntries(entriesOf(value, field).map(([key, item]) => [key, read(item, `${field}.${key}`)]));
}

/** Leaves out the entries that have no value. */
function entriesOf(value: unknown, field: string, keys?: readonly string[]): [string, unknown][] {
  if (kindOf(value) !== 'Object') throw wrong(field, 'a plain object', value);
  const entries: [string, unknown][] = Object.entries(value as object);
  if (entries.length > MAX_ENTRIES) throw new Error(`${field} has ${entries.length} keys, over ${MAX_ENTRIES}`);
  for (const [key] of entries) {
    text(key, `each key of ${field}`);
    if (keys === undefined || keys.includes(key)) continue;
    throw new Error(`${field}.${key} is unknown; ${didYouMean(key, keys, `the keys are ${keys.join(', ')}`)}`);
  }
  return entries.filter(([, item]) => item !== null && item !== undefined);
}

/** Tells a Map, a Promise or an array, whose entries would pass for none, from an object. */
function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

function wrong(field: string, wanted: string, value: unknown): Error {
  let shown = `of type ${kindOf(value)}`;
  if (typeof value === 'string') shown = JSON.stringify(value.slice(0, MAX_TEXT_LENGTH));
  if (typeof value === 'number' || value === undefined) shown = String(value);
  return new Error(`${field} must be ${wanted}, not ${shown}`);
}
