import type { Profile } from '@fraynet/rooms';

// A position sums up a ticket or a room as a point. An axis that none of its players has a value for is NaN.
export const RATING = 0;
export const DISCONNECT_RATE = 1;
export const COUNTRY = 2;
/** Three axes from the centre of the Earth, in km. They have no seam at the date line or the poles. */
export const X = 3;
export const Y = 4;
export const Z = 5;
/** Then come the round trips, one axis for each site. A point has at least one of them if any player measured any. */
export const FIRST_SITE = 6;

export const EARTH_RADIUS_KM = 6371;
/** Stands for the round trip to a site that a player has not measured, and for any that is longer. */
export const UNREACHABLE_MS = 1000;
/** Further sites share these axes, which makes bounds looser and changes no score. */
const MAX_SITE_AXES = 16;

export interface Position {
  readonly point: readonly number[];
  /** The worst round trip among the players, to each site that they all measured. Absent if none measured any. */
  readonly rttMs: ReadonlyMap<string, number> | undefined;
}

/** Makes positions whose sites lie on the same axes. */
export class Positions {
  readonly #siteAxes = new Map<string, number>();

  of(profiles: readonly Profile[]): Position {
    const point = [
      mean(profiles, 'rating'),
      mean(profiles, 'disconnectRate'),
      commonestCountry(profiles),
      ...centre(profiles),
    ];
    const rttMs = worstRtts(profiles);
    if (rttMs === undefined) return { point, rttMs };
    point.push(UNREACHABLE_MS);
    for (const [site, ms] of rttMs) {
      const axis = this.#axisOf(site);
      while (point.length <= axis) point.push(UNREACHABLE_MS);
      point[axis] = Math.min(point[axis], ms);
    }
    return { point, rttMs };
  }

  #axisOf(site: string): number {
    const axes = this.#siteAxes;
    if (!axes.has(site) && axes.size < MAX_SITE_AXES) axes.set(site, axes.size);
    return FIRST_SITE + (axes.get(site) ?? hashOf(site) % MAX_SITE_AXES);
  }
}

/** Positions have the same shape if they have values for the same criteria. There are 32 shapes. */
export function shapeOf({ point, rttMs }: Position): number {
  let shape = Number(rttMs !== undefined);
  for (let axis = RATING; axis <= X; axis++) shape = shape * 2 + Number(Number.isNaN(point[axis]));
  return shape;
}

function hashOf(text: string): number {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (hash * 31 + text.charCodeAt(i)) >>> 0;
  return hash;
}

function mean(profiles: readonly Profile[], field: 'rating' | 'disconnectRate'): number {
  let sum = 0;
  let count = 0;
  for (const { [field]: value } of profiles) {
    if (value === undefined) continue;
    sum += value;
    count++;
  }
  return sum / count;
}

/** The code as a number. Of equally common ones, it is the first to be that common. */
function commonestCountry(profiles: readonly Profile[]): number {
  const counts = new Map<string, number>();
  let commonest = '';
  let most = 0;
  for (const { country } of profiles) {
    if (country === undefined) continue;
    const count = (counts.get(country) ?? 0) + 1;
    counts.set(country, count);
    if (count <= most) continue;
    commonest = country;
    most = count;
  }
  return parseInt(commonest, 36);
}

function centre(profiles: readonly Profile[]): number[] {
  let x = 0;
  let y = 0;
  let z = 0;
  for (const { coordinates } of profiles) {
    if (coordinates === undefined) continue;
    const latitude = (coordinates.latitude * Math.PI) / 180;
    const longitude = (coordinates.longitude * Math.PI) / 180;
    x += Math.cos(latitude) * Math.cos(longitude);
    y += Math.cos(latitude) * Math.sin(longitude);
    z += Math.sin(latitude);
  }
  const radii = Math.sqrt(x * x + y * y + z * z) / EARTH_RADIUS_KM;
  return [x / radii, y / radii, z / radii];
}

function worstRtts(profiles: readonly Profile[]): Map<string, number> | undefined {
  let worst: Map<string, number> | undefined;
  for (const { rttMs } of profiles) {
    if (rttMs === undefined || Object.keys(rttMs).length === 0) continue;
    worst ??= new Map(Object.entries(rttMs));
    for (const [site, ms] of worst) {
      if (Object.hasOwn(rttMs, site)) worst.set(site, Math.max(ms, rttMs[site]));
      else worst.delete(site);
    }
  }
  return worst;
}
