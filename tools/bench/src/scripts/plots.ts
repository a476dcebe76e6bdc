// Prints one of the plots in docs/ as SVG.
import { readFileSync } from 'node:fs';
import { axisOver, linePlot, svgFile } from '@fraynet/bots';
import { victimWindowMs } from '@fraynet/scenarios';
import { errorMessage } from '@fraynet/telemetry';
import { checkDecoded, decodeText } from '@fraynet/text';
import { Command } from 'commander';
import { cpuPlot, crowdPlot } from '../battle/plots.ts';
import type { BenchReport } from '../battle/report.ts';

const PEEKER = { reactionMs: 300, rttsMs: [20, 150, 400] };
const VICTIM = { reactionMs: 150, rttsMs: [20, 50, 100, 150, 200, 250] };

const program = new Command('npx tsx tools/bench/src/scripts/plots.ts');

function readReport(file: string): BenchReport {
  try {
    const report = JSON.parse(checkDecoded(decodeText(readFileSync(file)))) as Partial<BenchReport> | null;
    if (report?.format === 1 && report.sides?.fraynet) return report as BenchReport;
  } catch (error) {
    program.error(`cannot read ${file}: ${errorMessage(error)}`);
  }
  return program.error(`${file} is not a report of fraynet bench --json`);
}

function peekPlot(): string {
  const { reactionMs } = PEEKER;
  const windowsAgainst = (rttMs: number): [number, number][] =>
    VICTIM.rttsMs.map((victimMs) => [victimMs, victimWindowMs({ rttMs, reactionMs }, victimMs)]);
  const plot = linePlot({
    title: "The victim's window",
    unit: `ms, by its round trip; the peeker reacts in ${reactionMs} ms`,
    x: axisOver(VICTIM.rttsMs),
    series: Object.fromEntries(PEEKER.rttsMs.map((rttMs) => [`peeker at ${rttMs} ms`, windowsAgainst(rttMs)])),
    hasRings: true,
    limit: [VICTIM.reactionMs, `above this, a reaction of ${VICTIM.reactionMs} ms wins`],
  });
  return svgFile([plot]);
}

for (const [name, plot] of Object.entries({ cpu: cpuPlot, crowd: crowdPlot })) {
  const command = program.command(`${name} <reports...>`).description('plots files of `fraynet bench --json`');
  command.action((files: string[]) => void process.stdout.write(plot(files.map(readReport))));
}
const peek = program.command('peek').description('measures in virtual time how long the victim of a peek has to react');
peek.action(() => void process.stdout.write(peekPlot()));
program.parse();
