// Prints one plot of the files that `fraynet bench --json` has written.
import { readFileSync } from 'node:fs';
import { Argument, Command } from 'commander';
import { cpuPlot, crowdPlot } from './plots.ts';
import type { BenchReport } from './report.ts';

const PLOTS = { cpu: cpuPlot, crowd: crowdPlot };

const program = new Command('npx tsx tools/bench/src/plot-main.ts');

function readReport(file: string): BenchReport {
  try {
    const report = JSON.parse(readFileSync(file, 'utf8')) as Partial<BenchReport> | null;
    if (report?.format === 1 && report.sides?.fraynet) return report as BenchReport;
  } catch (error) {
    program.error(`cannot read ${file}: ${(error as Error).message}`);
  }
  return program.error(`${file} is not a report of fraynet bench --json`);
}

program
  .addArgument(new Argument('<plot>').choices(Object.keys(PLOTS)))
  .argument('<reports...>')
  .action((plot: keyof typeof PLOTS, files: string[]) => void process.stdout.write(PLOTS[plot](files.map(readReport))))
  .parse();
