import { errorMessage } from '@fraynet/telemetry';
import { processStat } from '@fraynet/telemetry/adapters';
import { loadUdpPath } from '@fraynet/udp';
import type { BotScenario } from '@fraynet/world';
import type { Baseline, Workload } from './figures.ts';
import { VIRTUAL_BASELINES } from './virtual-rounds.ts';

const MIN_SECONDS = 1;
const MAX_SECONDS = 600;
const COLYSEUS_PACKAGES = ['@colyseus/core', '@colyseus/schema', '@colyseus/ws-transport'];

/** Says which of the settings do not go together, or would make a ratio meaningless. */
export function misuseOf(workload: Workload, scenario: BotScenario, against: readonly Baseline[]): string | undefined {
  const { seconds, game, isNear, restingNpcs, isVirtual } = workload;
  if (seconds < MIN_SECONDS || seconds > MAX_SECONDS)
    return `--seconds is ${seconds}; a round takes from ${MIN_SECONDS} to ${MAX_SECONDS}`;
  const misfit = against.find((name) => name in VIRTUAL_BASELINES !== isVirtual);
  if (misfit) return `--against ${misfit} ${isVirtual ? 'cannot be used with' : 'needs'} --virtual`;
  if (isVirtual ? workload.isEmbedded : workload.each > 1)
    return isVirtual ? 'give --virtual or --embedded, not both' : '--each needs --virtual';
  const hasColyseus = against.includes('colyseus');
  if (game !== undefined && (isNear || restingNpcs > 0 || hasColyseus))
    return '--near, --npcs and --against colyseus are for the battle example; leave them out, or --game';
  if (game !== undefined && against.includes('release'))
    return "--against release plays each side's own battle example; leave it out, or --game";
  if (against.includes('no-npcs') && restingNpcs === 0)
    return '--against no-npcs has nothing to leave out; add --npcs N';
  if (hasColyseus && (restingNpcs > 0 || scenario.churnPerSecond !== undefined))
    return 'the Colyseus baseline has no resting NPCs and no churn; measure those without it';
  return undefined;
}

/** Throws now what would otherwise end a run after its first round. */
export function checkMachine({ isVirtual }: Workload, against: readonly Baseline[]): void {
  if (!isVirtual && processStat(process.pid) === undefined)
    throw new Error('the benchmark reads /proc, so it needs Linux');
  if (against.includes('colyseus')) checkInstalled(COLYSEUS_PACKAGES);
  try {
    if (against.includes('floor')) loadUdpPath('native');
  } catch (error) {
    throw new Error(`the floor needs the native UDP path: ${errorMessage(error)}`, { cause: error });
  }
}

function checkInstalled(packages: readonly string[]): void {
  try {
    for (const name of packages) import.meta.resolve(name);
  } catch (error) {
    throw new Error(
      'Colyseus is not installed, since only this baseline needs it; run `npm ci --include=dev` in a checkout, ' +
        'or else `npm install --save-dev @colyseus/core@0.18 @colyseus/schema@5 @colyseus/ws-transport@0.18`',
      { cause: error },
    );
  }
}
