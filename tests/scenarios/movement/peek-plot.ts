// Measures the victim's window in virtual time, and prints the plot of docs/images/peeker.svg. Run it with tsx.
import { axisOver, linePlot, svgFile } from '@fraynet/bots';
import { victimWindowMs } from '../support/peek.ts';

const PEEKER = { reactionMs: 300, rttsMs: [20, 150, 400] };
const VICTIM = { reactionMs: 150, rttsMs: [20, 50, 100, 150, 200, 250] };

const { reactionMs } = PEEKER;
const windowsAgainst = (rttMs: number): [number, number][] =>
  VICTIM.rttsMs.map((victimMs) => [victimMs, victimWindowMs({ rttMs, reactionMs }, victimMs)]);
const plot = linePlot({
  title: "The victim's window",
  unit: `ms by its RTT, if the peeker takes ${reactionMs} ms`,
  x: axisOver(VICTIM.rttsMs),
  series: Object.fromEntries(PEEKER.rttsMs.map((rttMs) => [`peeker at ${rttMs} ms`, windowsAgainst(rttMs)])),
  hasRings: true,
  limit: [VICTIM.reactionMs, `above this, a reaction of ${VICTIM.reactionMs} ms wins`],
});
process.stdout.write(svgFile([plot]));
