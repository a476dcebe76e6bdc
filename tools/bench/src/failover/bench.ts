// `npm run bench:failover`: the longest gap that any player sees in each failure and deploy.
import { appendFileSync, writeFileSync } from 'node:fs';
import { formatTable } from '@fraynet/text';
import { Argument, Command } from 'commander';
import { EVENT_NAMES, EVENTS, type EventName } from './events.ts';
import { runEvents, type Outcome } from './run-events.ts';

const BOTS = 200;
/** Until about then, V8 takes half of each service's CPU time to compile it. */
const WARM_UP_SECONDS = 6;

const COLUMNS: Readonly<Record<string, (outcome: Outcome) => string | number>> = {
  event: ({ event }) => EVENTS[event].title,
  dropped: ({ dropped }) => dropped,
  'gap ms': ({ longestGapMs }) => longestGapMs,
  'limit ms': ({ event }) => EVENTS[event].limitMs,
  resumed: ({ resumed }) => resumed,
  handoffs: ({ handoffs }) => handoffs,
  takeovers: ({ takeovers }) => takeovers,
  commands: ({ commands }) => commands.sent,
  unknown: ({ commands }) => commands.unknown,
  corrections: ({ corrections }) => corrections,
  "bots' stall ms": ({ botsStallMs }) => botsStallMs,
  'CPU %': ({ busyShare }) => Math.round(100 * busyShare),
  s: ({ seconds }) => Math.round(seconds),
  result: (outcome) => missOf(outcome) ?? 'met',
};

function missOf(outcome: Outcome): string | undefined {
  const { event, failure, dropped, commands, errors, longestGapMs, takeovers, orphaned = 0, staleWrites = 0 } = outcome;
  if (failure !== undefined) return `FAILED: ${failure}`;
  if (errors.length > 0) return `FAILED: ${errors[0]}`;
  if (dropped + commands.duplicated + staleWrites > 0) return 'FAILED: a drop, a second reply or a stale write';
  if (takeovers > orphaned) return 'MISSED: a needless takeover';
  // With no failure to explain it, a correction is a handoff's doing.
  if (event === 'none' && outcome.corrections > 0) return 'MISSED: a correction at a handoff';
  return longestGapMs > EVENTS[event].limitMs ? 'MISSED: the gap' : undefined;
}

const program = new Command('npm run bench:failover --')
  .description(`Runs a local cluster under ${BOTS} bots through failures and deploys. Exits 1 if any limit is missed.`)
  .addArgument(new Argument('[events...]', 'those to run, in order').choices(EVENT_NAMES))
  .option('--log <FILE>', "write every process's log there")
  .parse();
const names = program.args.length > 0 ? (program.args as EventName[]) : EVENT_NAMES;
const { log } = program.opts<{ log?: string }>();

if (log !== undefined) writeFileSync(log, '');
const onLine = (text: string): void => (log === undefined ? undefined : appendFileSync(log, `${text}\n`));
const outcomes: Outcome[] = [];
for await (const outcome of runEvents(names, { bots: BOTS, warmUpSeconds: WARM_UP_SECONDS, onLine })) {
  outcomes.push(outcome);
  onLine(`harness ${JSON.stringify(outcome)}`);
  const result = `${outcome.longestGapMs} ms, ${missOf(outcome) ?? 'met'}`;
  console.error(`${outcomes.length} of ${names.length}: ${EVENTS[outcome.event].title}: ${result}`);
}
const rows = outcomes.map((outcome) => Object.values(COLUMNS).map((cell) => String(cell(outcome))));
process.stdout.write(formatTable([Object.keys(COLUMNS), ...rows]));
process.exitCode = outcomes.some((outcome) => missOf(outcome) !== undefined) ? 1 : 0;
