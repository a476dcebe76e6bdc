// `npm run bench:failover`: the longest gap that any player sees in each failure and deploy.
import { appendFileSync, writeFileSync } from 'node:fs';
import { EVENT_NAMES, EVENTS, type EventName } from '../failover/events.ts';
import { runEvents } from '../failover/run-events.ts';
import { table } from '../harness/figures.ts';
import { benchCommand, verdict } from '../harness/script.ts';

const BOTS = 200;
/** Until about then, V8 takes half of each service's CPU time to compile it. */
const WARM_UP_SECONDS = 6;

const program = benchCommand('failover', `Runs a cluster under ${BOTS} bots through failures and deploys.`, EVENT_NAMES)
  .option('--log <FILE>', "write every process's log there")
  .parse();
const [names] = program.processedArgs as [EventName[]];
const { log } = program.opts<{ log?: string }>();

if (log !== undefined) writeFileSync(log, '');
const onLine = (text: string): void => (log === undefined ? undefined : appendFileSync(log, `${text}\n`));
const rows = [];
for await (const outcome of runEvents(names, { bots: BOTS, warmUpSeconds: WARM_UP_SECONDS, onLine })) {
  const { dropped, commands, longestGapMs, takeovers, corrections, orphaned = 0, staleWrites = 0 } = outcome;
  const { title, limitMs } = EVENTS[outcome.event];
  const result = verdict(
    outcome.failure,
    outcome.errors.at(0),
    dropped + commands.duplicated + staleWrites > 0 && 'a drop, a second reply or a stale write',
    takeovers > orphaned && 'a needless takeover',
    // With no failure to explain it, a correction is a handoff's doing.
    outcome.event === 'none' && corrections > 0 && 'a correction at a handoff',
    longestGapMs > limitMs && 'the gap',
  );
  rows.push({
    event: title,
    dropped,
    'gap ms': longestGapMs,
    'limit ms': limitMs,
    resumed: outcome.resumed,
    handoffs: outcome.handoffs,
    takeovers,
    commands: commands.sent,
    unknown: commands.unknown,
    corrections,
    "bots' stall ms": outcome.botsStallMs,
    'CPU %': 100 * outcome.busyShare,
    s: outcome.seconds,
    result,
  });
  onLine(`harness ${JSON.stringify(outcome)}`);
  console.error(`${rows.length} of ${names.length}: ${title}: ${longestGapMs} ms, ${result}`);
}
process.stdout.write(table(rows));
