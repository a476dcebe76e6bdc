interface Threshold {
  readonly default: number;
  readonly min: number;
  readonly max: number;
  readonly help: string;
}

function threshold(usual: number, min: number, max: number, help: string): Threshold {
  return { default: usual, min, max, help };
}

/** All are whole numbers. An entry's position is its code on the wire and on the bus, so new ones go last. */
export const THRESHOLDS = {
  maxRewindMs: threshold(250, 0, 1000, "the most that a shot is rewound for its player's network delay"),
  strictRttMs: threshold(120, 0, 10_000, 'above this round trip, shots get extra validation'),
  rejectRttMs: threshold(450, 1, 10_000, 'above this round trip, shots are rejected'),
  lagKickSeconds: threshold(30, 0, 3600, 'how long a player may stay above rejectRttMs; 0 is for ever'),
  idleKick: threshold(0, 0, 1, 'whether idle players are kicked'),
  idleSeconds: threshold(60, 1, 86_400, 'how long a player may be idle'),
  idleBanSeconds: threshold(300, 0, 86_400, 'how long an idle kick bans for'),
  maxBufferMs: threshold(400, 0, 1000, 'the most that inputs are sent early'),
  catchUpMs: threshold(500, 0, 5000, 'the most lost time that a zone makes up for'),
  hostYellowMs: threshold(20, 1, 10_000, "how late a zone's ticks run when its health is yellow"),
  hostRedMs: threshold(100, 1, 10_000, "how late a zone's ticks run when its health is red"),
  silenceSeconds: threshold(5, 2, 60, 'how long a connection may be silent'),
  bottleneckSeconds: threshold(4, 0, 600, 'how long a client may ack no reliable data; 0 is for ever'),
  pingYellowMs: threshold(120, 1, 10_000, 'the ping at which latency is yellow'),
  pingRedMs: threshold(250, 1, 10_000, 'the ping at which latency is red'),
  lossYellowPercent: threshold(3, 1, 100, 'the loss at which stability is yellow'),
  lossRedPercent: threshold(15, 1, 100, 'the loss at which stability is red'),
  jitterYellowMs: threshold(15, 1, 10_000, 'the jitter at which stability is yellow'),
  jitterRedMs: threshold(50, 1, 10_000, 'the jitter at which stability is red'),
  updateYellowFps: threshold(25, 0, 1000, "below this rate, a client's update rate is yellow"),
  updateRedFps: threshold(12, 0, 1000, "below this rate, a client's update rate is red"),
  congestionQueueMs: threshold(40, 5, 10_000, "the queueing delay at which a connection's budget falls"),
  congestionLossPercent: threshold(35, 1, 100, "the loss at which a connection's budget falls"),
  minBudgetKbit: threshold(32, 16, 1_000_000, 'the least that congestion leaves of a budget, in kbit/s'),
  smoothMs: threshold(150, 0, 2000, 'how long a correction takes to fade from what a client draws'),
  handlerLimitMs: threshold(500, 10, 60_000, "how long one call of the game's code may run before it is stopped"),
} as const;

export type PolicyName = keyof typeof THRESHOLDS;
/** What a game tolerates of its players' connections, and of its own servers. */
export type Policy = Readonly<Record<PolicyName, number>>;

export const POLICY_NAMES = Object.keys(THRESHOLDS) as readonly PolicyName[];
export const DEFAULT_POLICY = policyOfList([]);

/** The defaults under each layer in turn. Other names in a layer are ignored. */
export function layerPolicy(...layers: Readonly<Partial<Record<string, number>>>[]): Policy {
  return policyOfList(POLICY_NAMES.map((name) => layers.findLast((layer) => layer[name] !== undefined)?.[name]));
}

export function listOfPolicy(policy: Policy): number[] {
  return POLICY_NAMES.map((name) => policy[name]);
}

/** The list may be another version's: what it lacks is the default, and what is out of range is clamped. */
export function policyOfList(list: readonly (number | undefined)[]): Policy {
  const entries = POLICY_NAMES.map((name, code) => {
    const { default: usual, min, max } = THRESHOLDS[name];
    return [name, Math.min(Math.max(list.at(code) ?? usual, min), max)];
  });
  return Object.fromEntries(entries) as Policy;
}
