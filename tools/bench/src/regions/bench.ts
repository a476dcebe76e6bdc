// `npm run bench:regions`: what the regions of an empty world cost, to take over and while nothing happens.
import { errorMessage } from '@fraynet/telemetry';
import { formatTable } from '@fraynet/text';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { medianOf, quotient } from '../figures.ts';
import { numberFrom } from '../load/bounded-number.ts';
import { buildRelease } from '../release.ts';
import { measureIdle, measureTakeover, type EmptyWorld, type Takeover } from './empty-world.ts';

/** Four times the regions may cost five times as much to take over. */
const TAKEOVER_LIMIT = 5 / 4;
/** The share of the release's CPU that an idle world must stay under. */
const IDLE_LIMIT = 0.1;
const PARTS = { takeover, idle };

interface Options {
  readonly side: number;
  readonly rounds: number;
  readonly seconds: number;
  readonly warmUp: number;
  readonly limit: number;
  readonly release: boolean;
}

function multipleOf(step: number, parse: (text: string) => number): (text: string) => number {
  return (text) => {
    if (parse(text) % step === 0) return parse(text);
    throw new InvalidArgumentError(step === 1 ? 'It must be whole.' : `It must be a multiple of ${step}.`);
  };
}

const program = new Command('npm run bench:regions --')
  .description('Measures an empty world of many regions on two zones. Exits 1 if this build misses any limit.')
  .addArgument(new Argument('[parts...]', 'those to run').choices(Object.keys(PARTS)))
  .option('--side <N>', 'regions along each side; the smaller world has half', multipleOf(2, numberFrom(4, 32)), 32)
  .option('--rounds <N>', 'how often each is measured', multipleOf(1, numberFrom(1, 25)), 3)
  .option('--seconds <N>', 'how long an idle world is measured', numberFrom(1, 600), 10)
  .option('--warm-up <SECONDS>', 'from when every region runs until the measurement', numberFrom(0, 120), 10)
  .option('--limit <SECONDS>', 'the longest wait for every region to run', numberFrom(1, 600), 30)
  .option('--no-release', 'leave out the release, which needs the history of the checkout')
  .parse();
const options = program.opts<Options>();

/** A side's name, and the root of its build. */
type Side = readonly [name: 'fraynet' | 'release', build: string | undefined];

function worldOf(side: number, hasSystem: boolean, build: string | undefined): EmptyWorld {
  return { side, hasSystem, build, warmUpSeconds: options.warmUp, limitSeconds: options.limit };
}

/**
 * Measures the cases in turn, round by round, and resolves to the results of each. A round that the release cannot
 * complete is undefined, since that is a finding too.
 */
async function inRounds<Case extends { name: Side[0]; title: string }, Result>(
  cases: readonly Case[],
  measure: (one: Case) => Promise<Result>,
): Promise<(Result | undefined)[][]> {
  const results = cases.map((): (Result | undefined)[] => []);
  for (let round = 1; round <= options.rounds; round++) {
    for (const [index, one] of cases.entries()) {
      console.error(`round ${round} of ${options.rounds}: ${one.name}, ${one.title}`);
      try {
        results[index].push(await measure(one));
      } catch (error) {
        if (one.name === 'fraynet') throw error;
        console.error(`the release was not measured: ${errorMessage(error)}`);
        results[index].push(undefined);
      }
    }
  }
  return results;
}

/** The median of a figure over the rounds that have it. */
function cell<Result>(rounds: readonly (Result | undefined)[], figure: keyof Result, digits: number): string {
  return medianOf(rounds.map((round) => round?.[figure]))?.toFixed(digits) ?? '-';
}

/** The median of the ratios within each round, so that a drift between rounds cancels. NaN if there is none. */
function ratioOf<Figure extends string>(
  dividends: readonly (Record<Figure, number> | undefined)[],
  divisors: readonly (Record<Figure, number> | undefined)[],
  figure: Figure,
): number {
  return medianOf(dividends.map((one, round) => quotient(one?.[figure], divisors[round]?.[figure]))) ?? NaN;
}

function judge(finding: string, isMet: boolean): void {
  console.log(`${finding}: ${isMet ? 'met' : 'MISSED'}`);
  if (!isMet) process.exitCode = 1;
}

async function takeover(sides: readonly Side[]): Promise<void> {
  const cases = sides.flatMap(([name, build]) =>
    [options.side / 2, options.side].map((side) => ({ name, build, side, title: `${side} by ${side}` })),
  );
  const results = await inRounds(cases, ({ side, build }) => measureTakeover(worldOf(side, false, build)));
  const recovered = (rounds: readonly (Takeover | undefined)[]): number =>
    rounds.filter((round) => round?.hasRecovered).length;
  const rows = results.map((rounds, index) => [
    cases[index].name,
    cases[index].title,
    cell(rounds, 'regions', 0),
    `${recovered(rounds)} of ${rounds.length}`,
    ...(['seconds', 'survivorCpuSeconds', 'natsCpuSeconds'] as const).map((figure) => cell(rounds, figure, 2)),
  ]);
  const titles = ['takeover', 'world', 'regions taken', 'recovered', 's', "survivor's CPU s", "NATS's CPU s"];
  console.log(formatTable([titles, ...rows]));

  const [small, large] = results;
  judge(`every region runs again within ${options.limit} s`, recovered([...small, ...large]) === 2 * options.rounds);
  // The zones do not always share the regions evenly, so the limit follows those that were really taken over.
  const regions = ratioOf(large, small, 'regions');
  const limit = TAKEOVER_LIMIT * regions;
  for (const [figure, title] of [
    ['survivorCpuSeconds', 'the CPU'],
    ['seconds', 'the time'],
  ] as const) {
    const ratio = ratioOf(large, small, figure);
    const finding = `${regions.toFixed(1)} times the regions take ${ratio.toFixed(2)} times ${title}`;
    judge(`${finding} (limit ${limit.toFixed(1)})`, ratio <= limit);
  }
}

async function idle(sides: readonly Side[]): Promise<void> {
  const cases = [false, true].flatMap((hasSystem) =>
    sides.map(([name, build]) => ({ name, build, hasSystem, title: hasSystem ? 'a trivial system' : 'no systems' })),
  );
  const results = await inRounds(cases, ({ hasSystem, build }) =>
    measureIdle(worldOf(options.side, hasSystem, build), options.seconds),
  );
  const rows = results.map((rounds, index) => [
    cases[index].name,
    cases[index].title,
    ...(['zones', 'nats', 'total'] as const).map((figure) => cell(rounds, figure, 3)),
  ]);
  const titles = [`idle ${options.side} by ${options.side}`, 'game', "zones' cores", "NATS's cores", 'all cores'];
  console.log(formatTable([titles, ...rows]));
  for (const [index, { name, title }] of cases.entries()) {
    if (name !== 'release') continue;
    const ratio = ratioOf(results[index - 1], results[index], 'total');
    const finding = Number.isNaN(ratio) ? 'the release was not measured' : `${ratio.toFixed(3)} of the release's CPU`;
    judge(`idle with ${title}: ${finding} (limit ${IDLE_LIMIT})`, ratio < IDLE_LIMIT);
  }
}

try {
  const sides: Side[] = [['fraynet', undefined]];
  if (options.release) sides.push(['release', await buildRelease()]);
  for (const [name, run] of Object.entries(PARTS)) {
    if (program.args.length > 0 && !program.args.includes(name)) continue;
    await run(sides);
    console.log();
  }
} catch (error) {
  console.error(`bench:regions: ${errorMessage(error)}`);
  process.exitCode = 1;
}
