// Prints a plot of docs/performance.md as SVG.
import { readFileSync } from 'node:fs';
import { errorMessage } from '@fraynet/telemetry';
import { checkDecoded, decodeText } from '@fraynet/text';
import { Command } from 'commander';
import { cpuPlot, crowdPlot } from '../battle/plots.ts';
import type { BenchReport } from '../battle/report.ts';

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

for (const [name, plot] of Object.entries({ cpu: cpuPlot, crowd: crowdPlot })) {
  const command = program.command(`${name} <reports...>`).description('plots files of `fraynet bench --json`');
  command.action((files: string[]) => void process.stdout.write(plot(files.map(readReport))));
}
program.parse();
