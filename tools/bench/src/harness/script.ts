// The command line and the verdicts of a script in ../scripts.
import { errorMessage } from '@fraynet/telemetry';
import { Argument, Command, InvalidArgumentError } from 'commander';

/** The command of `npm run bench:NAME`. If the script throws, it ends with that error's message and exit code 1. */
export function benchCommand(name: string, description: string, parts: readonly string[] = []): Command {
  const command = new Command(`npm run bench:${name} --`).description(`${description} Exits 1 if a limit is missed.`);
  if (parts.length > 0)
    command.addArgument(new Argument('[parts...]', 'those to run, in order').choices(parts).default(parts, 'all'));
  process.on('uncaughtException', (error) => command.error(`bench:${name}: ${errorMessage(error)}`));
  return command;
}

/** Makes the parser of a number in a range, which must be a multiple of `step` if that is given. */
export function numberFrom(least: number, most: number, step?: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (value >= least && value <= most && (step === undefined || value % step === 0)) return value;
    const sort = step === undefined ? 'a number' : step === 1 ? 'a whole number' : `a multiple of ${step}`;
    throw new InvalidArgumentError(`It must be ${sort} from ${least} to ${most}.`);
  };
}

/** Takes each check as the words for its miss, or as false or undefined if it is met. A miss sets the exit code. */
export function verdict(...checks: (string | false | undefined)[]): string {
  const misses = checks.filter((check) => typeof check === 'string');
  if (misses.length === 0) return 'met';
  process.exitCode = 1;
  return `MISSED: ${misses.join('; ')}`;
}

/** Prints a finding, and whether it is within its limit. NaN is not. */
export function judge(finding: string, figure: number, limit: number): void {
  console.log(`${finding} (limit ${Number(limit.toFixed(2))}): ${verdict(!(figure <= limit) && 'over the limit')}`);
}
