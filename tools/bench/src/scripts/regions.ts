// `npm run bench:regions`: what the regions of an empty world cost, to take over and while nothing happens.
import { errorMessage } from '@fraynet/telemetry';
import { fixed, median, quotient, table } from '../harness/figures.ts';
import { buildRelease } from '../harness/release.ts';
import { benchCommand, judge, numberFrom, verdict } from '../harness/script.ts';
import { measureIdle, measureTakeover, type EmptyWorld } from '../regions/empty-world.ts';

/** Four times the regions may cost five times as much to take over. */
const TAKEOVER_LIMIT = 5 / 4;
/** The share of the release's CPU that an idle world must stay under. */
const IDLE_LIMIT = 0.1;
const PARTS = { takeover, idle };

const program = benchCommand('regions', 'Measures an empty world of many regions on two zones.', Object.keys(PARTS))
  .option('--side <N>', 'regions along each side; the smaller world has half', numberFrom(4, 32, 2), 32)
  .option('--rounds <N>', 'how often each is measured', numberFrom(1, 25, 1), 3)
  .option('--seconds <N>', 'how long an idle world is measured', numberFrom(1, 600), 10)
  .option('--warm-up <SECONDS>', 'from when every region runs until the measurement', numberFrom(0, 120), 10)
  .option('--limit <SECONDS>', 'the longest wait for every region to run', numberFrom(1, 600), 30)
  .option('--no-release', 'leave out the release, which needs the history of the checkout')
  .parse();
const options = program.opts<
  Record<'side' | 'rounds' | 'seconds' | 'warmUp' | 'limit', number> & { release: boolean }
>();

/** The root of each build, where undefined is this one. */
const builds = options.release ? [undefined, await buildRelease()] : [undefined];
const nameOf = (build: string | undefined): string => (build === undefined ? 'fraynet' : 'release');

interface Case<Result> extends EmptyWorld {
  readonly title: string;
  /** A round that the release cannot complete is undefined, since that is a finding too. */
  readonly rounds: (Result | undefined)[];
}

/** Measures each world on each build, in turn and round by round. The cases are by build, and then by world. */
async function inRounds<Result>(
  worlds: readonly Pick<Case<Result>, 'title' | 'side' | 'hasSystem'>[],
  measure: (world: EmptyWorld) => Promise<Result>,
): Promise<Case<Result>[][]> {
  const waits = { warmUpSeconds: options.warmUp, limitSeconds: options.limit };
  const cases = builds.map((build) => worlds.map((world): Case<Result> => ({ ...world, ...waits, build, rounds: [] })));
  for (let round = 1; round <= options.rounds; round++) {
    for (const one of worlds.flatMap((_, world) => cases.map((ofBuild) => ofBuild[world]))) {
      console.error(`round ${round} of ${options.rounds}: ${nameOf(one.build)}, ${one.title}`);
      const result = await measure(one).catch((error: unknown) => {
        if (one.build === undefined) throw error;
        console.error(`the release was not measured: ${errorMessage(error)}`);
        return undefined;
      });
      one.rounds.push(result);
    }
  }
  return cases;
}

function cell<Result>({ rounds }: Case<Result>, figure: keyof Result, digits: number): string {
  return fixed(median(rounds.map((round) => round?.[figure])), digits);
}

/** The median of the ratios within each round, so that a drift between rounds cancels. NaN if there is none. */
function ratioOf<Result>(dividends: Case<Result>, divisors: Case<Result>, figure: keyof Result): number {
  const at = ({ rounds }: Case<Result>, round: number): number => Number(rounds[round]?.[figure]);
  return median(dividends.rounds.map((_, round) => quotient(at(dividends, round), at(divisors, round))));
}

async function takeover(): Promise<void> {
  const worlds = [options.side / 2, options.side].map((side) => ({
    title: `${side} by ${side}`,
    side,
    hasSystem: false,
  }));
  const cases = await inRounds(worlds, measureTakeover);
  const rows = cases.flat().map((one) => ({
    takeover: nameOf(one.build),
    world: one.title,
    'regions taken': cell(one, 'regions', 0),
    recovered: `${one.rounds.filter((round) => round?.hasRecovered).length} of ${options.rounds}`,
    s: cell(one, 'seconds', 2),
    "survivor's CPU s": cell(one, 'survivorCpuSeconds', 2),
    "NATS's CPU s": cell(one, 'natsCpuSeconds', 2),
  }));
  console.log(table(rows));

  const [[small, large]] = cases;
  const isStuck = [...small.rounds, ...large.rounds].some((round) => !round?.hasRecovered);
  console.log(`every region runs again within ${options.limit} s: ${verdict(isStuck && 'not in every round')}`);
  // The zones do not always share the regions evenly, so the limit follows those that were really taken over.
  const regions = ratioOf(large, small, 'regions');
  const ratios = { CPU: ratioOf(large, small, 'survivorCpuSeconds'), time: ratioOf(large, small, 'seconds') };
  for (const [what, ratio] of Object.entries(ratios))
    judge(
      `${fixed(regions, 1)} times the regions take ${fixed(ratio, 2)} times the ${what}`,
      ratio,
      TAKEOVER_LIMIT * regions,
    );
}

async function idle(): Promise<void> {
  const { side, seconds } = options;
  const worlds = ['no systems', 'a trivial system'].map((title, i) => ({ title, side, hasSystem: i > 0 }));
  const cases = await inRounds(worlds, (world) => measureIdle(world, seconds));
  const rows = cases.flat().map((one) => ({
    [`idle ${side} by ${side}`]: nameOf(one.build),
    game: one.title,
    "zones' cores": cell(one, 'zones', 3),
    "NATS's cores": cell(one, 'nats', 3),
    'all cores': cell(one, 'total', 3),
  }));
  console.log(table(rows));
  cases.at(1)?.forEach((released, world) => {
    const ratio = ratioOf(cases[0][world], released, 'total');
    judge(`idle with ${released.title}: ${fixed(ratio, 3)} of the release's CPU`, ratio, IDLE_LIMIT);
  });
}

for (const name of program.processedArgs[0] as (keyof typeof PARTS)[]) await PARTS[name]();
