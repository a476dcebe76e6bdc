// Measures the victim's window in virtual time, and prints the plot that docs/combat.md shows.
import { victimWindowMs } from '@fraynet/scenarios';

const REACTION_MS = 300;
const VICTIM_REACTION_MS = 150;
const VICTIM_RTTS_MS = [20, 50, 100, 150, 200, 250];
const PEEKERS = [
  { rttMs: 20, colour: '#0072b2', radius: 9 },
  { rttMs: 150, colour: '#e69f00', radius: 6 },
  { rttMs: 400, colour: '#009e73', radius: 3 },
];

const xOf = (rttMs: number): number => 70 + 2 * rttMs;
const yOf = (windowMs: number): number => Math.round(330 - windowMs);
const text = (x: number, y: number, anchor: string, words: string): string =>
  `<text x="${x}" y="${y}" text-anchor="${anchor}">${words}</text>`;
const rule = (windowMs: number, style: string): string =>
  `<path d="M${xOf(0)} ${yOf(windowMs)}H${xOf(260)}" ${style}/>`;
const ring = (x: number, y: number, { colour, radius }: (typeof PEEKERS)[number]): string =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="none" stroke="${colour}" stroke-width="2"/>`;

const parts = [
  '<rect width="620" height="385" fill="#fff"/>',
  text(xOf(0), 18, 'start', `The victim's window in ms, against a peeker who reacts in ${REACTION_MS} ms`),
  ...[0, 100, 200, 300].flatMap((ms) => [rule(ms, 'stroke="#ddd"'), text(xOf(0) - 8, yOf(ms) + 4, 'end', `${ms}`)]),
  ...VICTIM_RTTS_MS.map((ms) => text(xOf(ms), yOf(0) + 20, 'middle', `${ms}`)),
  text(xOf(130), yOf(0) + 44, 'middle', "the victim's round trip, ms"),
  rule(VICTIM_REACTION_MS, 'stroke="#555" stroke-dasharray="5 4"'),
  text(xOf(260), yOf(VICTIM_REACTION_MS) - 6, 'end', `above this, a reaction of ${VICTIM_REACTION_MS} ms wins`),
  ...PEEKERS.flatMap((peeker, index) => [
    ring(xOf(185), yOf(278 - 22 * index), peeker),
    text(xOf(195), yOf(274 - 22 * index), 'start', `peeker at ${peeker.rttMs} ms`),
    ...VICTIM_RTTS_MS.map((rttMs) =>
      ring(xOf(rttMs), yOf(victimWindowMs({ rttMs: peeker.rttMs, reactionMs: REACTION_MS }, rttMs)), peeker),
    ),
  ]),
];
const head = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 620 385" font-family="sans-serif" font-size="13">';
process.stdout.write(`${[head, ...parts, '</svg>'].join('\n')}\n`);
