// The manual's formulas, applied to every room, with none of the index's code.
import type { Criterion, Profile } from '@fraynet/rooms';
import type { Ticket } from '../pools.ts';
import type { OpenRoom } from '../room-tree.ts';
import { ruleOf, type RuleSet } from '../rules.ts';

type Side = readonly Profile[];

const present = <Value>(values: (Value | undefined)[]): Value[] => values.filter((value) => value !== undefined);
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

function country(side: Side): string | undefined {
  const codes = present(side.map((profile) => profile.country));
  const counts = codes.map((code, at) => codes.slice(0, at + 1).filter((other) => other === code).length);
  return codes[counts.indexOf(Math.max(...counts))];
}

function kilometres(a: Side, b: Side): number {
  const [[ax, ay, az], [bx, by, bz]] = [a, b].map((side) => {
    const vectors = present(side.map((profile) => profile.coordinates)).map(({ latitude, longitude }) => {
      const [north, east] = [latitude, longitude].map((degrees) => (degrees * Math.PI) / 180);
      return [Math.cos(north) * Math.cos(east), Math.cos(north) * Math.sin(east), Math.sin(north)];
    });
    return [0, 1, 2].map((axis) => mean(vectors.map((vector) => vector[axis])));
  });
  const cross = Math.hypot(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx);
  return 6371 * Math.atan2(cross, ax * bx + ay * by + az * bz);
}

function rttMs(a: Side, b: Side): number {
  const sides = [a, b].map((side) => present(side.map((profile) => profile.rttMs)));
  if (sides.some((side) => side.length === 0)) return NaN;
  const all = sides.flat();
  return Math.min(1000, ...Object.keys(all[0]).map((site) => Math.max(...all.map((one) => one[site] ?? 1000))));
}

/** Undefined if the room is refused. */
export function totalOf(
  { mode, profiles }: Ticket,
  room: OpenRoom,
  set: RuleSet,
  nowMs: number,
  criteria: Record<string, Criterion>,
): number | undefined {
  if (room.mode !== mode || room.freeSlots < profiles.length) return undefined;
  const seconds = Math.max(0, nowMs - room.openedMs) / 1000;
  const gap = (field: 'rating' | 'disconnectRate'): number => {
    const [ours, theirs] = [profiles, room.profiles].map((side) => mean(present(side.map((one) => one[field]))));
    return Math.abs(ours - theirs);
  };
  const rtt = rttMs(profiles, room.profiles);
  const distance = Number.isNaN(rtt) ? kilometres(profiles, room.profiles) : NaN;
  const differences = { rating: gap('rating'), 'disconnect-rate': gap('disconnectRate'), distance, rtt };
  const fits = Object.entries(criteria).map(([name, ask]) => [name, ask(profiles, room.profiles)] as const);
  const [ours, theirs] = [country(profiles), country(room.profiles)];
  if (ours && theirs) fits.push(['country', Number(ours === theirs)]);

  const waiting = ruleOf(set, 'waiting');
  let total = (waiting.weight * seconds) / (seconds + waiting.half);
  for (const [name, value] of Object.entries(differences).filter(([, value]) => !Number.isNaN(value))) {
    const { weight, half, limit, widen, cap } = ruleOf(set, name);
    if (value > limit && (value > cap || value > limit + widen * seconds)) return undefined;
    total += (weight * half) / (half + value);
  }
  for (const [name, value] of fits) {
    const { weight, minimum, widen, cap } = ruleOf(set, name);
    if (value < minimum && (value < cap || value < minimum - widen * seconds)) return undefined;
    total += weight * value;
  }
  return total;
}
