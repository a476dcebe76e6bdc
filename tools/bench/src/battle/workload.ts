// What `fraynet bench` is asked to measure. Fraynet and each baseline are its sides, and each side runs once a round.
import type { BotScenario, ServerDefinition } from '@fraynet/world';

const MIN_SECONDS = 1;
const MAX_SECONDS = 600;

/** Holds a `Variant`, as JSON, for game.ts. */
export const VARIANT_VARIABLE = 'FRAYNET_BENCH_VARIANT';

/** The baselines that run in virtual time, and how each changes the workload. */
export const VIRTUAL_BASELINES = {
  tenth: ({ players }: Workload) => ({ players: Math.ceil(players / 10) }),
  'one-each': () => ({ each: 1 }),
};

export type Baseline = 'floor' | 'colyseus' | 'no-npcs' | 'one-datagram' | 'release' | keyof typeof VIRTUAL_BASELINES;
export type SideName = 'fraynet' | Baseline;

/** How a benchmark's game differs from the battle example. */
export interface Variant {
  /** Every entity of a battle is in the near tier, and so is due on every tick. */
  readonly isNear: boolean;
  readonly restingNpcs: number;
}

export interface Workload extends Variant {
  readonly scenario: string;
  readonly players: number;
  readonly seconds: number;
  readonly warmUpSeconds: number;
  readonly isEmbedded: boolean;
  readonly isVirtual: boolean;
  /** How many of each service, in virtual time. */
  readonly each: number;
  readonly budgetKbit: number;
  /** The path of a studio's server module. */
  readonly game?: string;
}

export interface Plan {
  readonly workload: Workload;
  readonly against: readonly Baseline[];
  readonly rounds: number;
  readonly server: ServerDefinition;
  readonly scenario: BotScenario;
  /** The folder for CPU profiles. */
  readonly profile?: string;
  readonly signal: AbortSignal;
  readonly tell: (doing: string) => void;
}

/** Says which of the settings do not go together, or would make a ratio meaningless. */
export function misuseOf(workload: Workload, scenario: BotScenario, against: readonly Baseline[]): string | undefined {
  const { seconds, game, isNear, restingNpcs, isVirtual } = workload;
  if (seconds < MIN_SECONDS || seconds > MAX_SECONDS)
    return `--seconds is ${seconds}; a round takes from ${MIN_SECONDS} to ${MAX_SECONDS}`;
  const misfit = against.find((name) => name !== 'release' && name in VIRTUAL_BASELINES !== isVirtual);
  if (misfit) return `--against ${misfit} ${isVirtual ? 'cannot be used with' : 'needs'} --virtual`;
  if (isVirtual ? workload.isEmbedded : workload.each > 1)
    return isVirtual ? 'give --virtual or --embedded, not both' : '--each needs --virtual';
  const hasColyseus = against.includes('colyseus');
  if (game !== undefined && (isNear || restingNpcs > 0 || hasColyseus))
    return '--near, --npcs and --against colyseus are for the battle example; leave them out, or --game';
  if (against.includes('no-npcs') && restingNpcs === 0)
    return '--against no-npcs has nothing to leave out; add --npcs N';
  if (hasColyseus && (restingNpcs > 0 || scenario.churnPerSecond !== undefined))
    return 'the Colyseus baseline has no resting NPCs and no churn; measure those without it';
  return undefined;
}

/** Tells game.ts how to change the game. */
export function variableOf({ isNear, restingNpcs }: Variant): NodeJS.ProcessEnv {
  return { [VARIANT_VARIABLE]: JSON.stringify({ isNear, restingNpcs } satisfies Variant) };
}
