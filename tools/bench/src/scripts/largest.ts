// `npm run bench:largest`: the largest battle that holds its rate on this machine, against the release's.
import { game } from '@fraynet/battle/game';
import { CrowdSearch } from '../battle/largest-crowd.ts';
import { measureFraynet } from '../battle/live-rounds.ts';
import { HELD_RATE_SHARE } from '../battle/report.ts';
import { fixed } from '../harness/figures.ts';
import { buildRelease } from '../harness/release.ts';
import { benchCommand, numberFrom, verdict } from '../harness/script.ts';

const LEAST_RATIO = 1.3;
const BATTLE = { scenario: 'battle', budgetKbit: 256, isNear: false, restingNpcs: 0 };
const SEPARATE_SERVICES = { isEmbedded: false, isVirtual: false, each: 1 };

const { from, seconds, warmUp } = benchCommand('largest', 'Finds the largest battle that holds 29 states a second.')
  .option('--from <N>', "the release's first size", numberFrom(10, 20_000, 10), 2000)
  .option('--seconds <SECONDS>', 'how long each size is measured', numberFrom(1, 600), 5)
  .option('--warm-up <SECONDS>', 'from the last join to the measured time', numberFrom(0, 600), 6)
  .parse()
  .opts<Record<'from' | 'seconds' | 'warmUp', number>>();

async function holds(side: string, players: number, build: string | undefined): Promise<boolean> {
  const workload = { ...BATTLE, ...SEPARATE_SERVICES, players, seconds, warmUpSeconds: warmUp };
  const { figures, failure } = await measureFraynet(workload, { build }, false);
  const { snapshotHz, inputHz, inputToAckMs, tester } = figures.clients;
  console.log(
    `${side}, ${players} players: ${fixed(snapshotHz.p50, 1)} states and ${fixed(inputHz?.p50, 1)} inputs a second, ` +
      `acked in ${fixed(inputToAckMs?.p50)} ms; the bots used ${fixed(tester?.cpuCores, 2)} cores. ${failure ?? ''}`,
  );
  // Bots that fall behind send fewer inputs, which would make the servers' work lighter.
  return failure === undefined && Math.min(snapshotHz.p50 ?? 0, inputHz?.p50 ?? 0) >= HELD_RATE_SHARE * game.sendHz;
}

const ours = { name: 'fraynet', build: undefined, search: new CrowdSearch(Math.round(LEAST_RATIO * from)) };
const theirs = { name: 'release', build: await buildRelease(), search: new CrowdSearch(from) };
// The sides take turns, so that a change in the machine's speed meets them both.
while ((ours.search.next ?? theirs.search.next) !== undefined) {
  for (const { name, build, search } of [ours, theirs]) {
    const players = search.next;
    if (players !== undefined) search.note(players, await holds(name, players, build));
  }
}
const ratio = ours.search.largest / theirs.search.largest;
console.log(
  `the largest battle is ${ours.search.largest}, ${fixed(ratio, 2)} times the release's ${theirs.search.largest} ` +
    `(at least ${LEAST_RATIO}): ${verdict(!(ratio >= LEAST_RATIO) && 'too small')}`,
);
