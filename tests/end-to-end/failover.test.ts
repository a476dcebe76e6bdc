// Failures and deploys of real processes under 200 bots. `npm run bench:failover` has the times; these are the outcomes.
import { EVENT_NAMES, EVENTS, runEvents, type EventName } from '@fraynet/bench';
import { afterAll, expect, test } from 'vitest';

const BOTS = 200;
const SHOWN_LINES = 150;

const log: string[] = [];
const outcomes = runEvents(EVENT_NAMES, { bots: BOTS, warmUpSeconds: 0, onLine: (line) => log.push(line) });
afterAll(() => outcomes.return(undefined));

/** What some must show besides. */
const CHECKS: Partial<Record<EventName, (outcome) => void>> = {
  none: ({ handoffs }) => expect(handoffs).toBeGreaterThanOrEqual(200),
  restart: resumedAll,
  'kill-zone': tookOver,
  'kill-gateway': resumedAll,
  'pause-zone': (outcome) => {
    tookOver(outcome);
    expect(outcome).toMatchObject({ fenced: outcome.orphaned, staleWrites: 0 });
  },
  'new-ports': resumedAll,
};

function tookOver({ orphaned, takeovers }) {
  expect(orphaned).toBeGreaterThan(0);
  expect(takeovers).toBeGreaterThanOrEqual(orphaned);
}

function resumedAll({ displaced, resumed }) {
  expect(displaced).toBeGreaterThan(0);
  expect(resumed).toBeGreaterThanOrEqual(displaced);
}

// Each goes on with the cluster and the sessions that the one before has left.
for (const event of EVENT_NAMES) {
  test(`nobody is dropped, and no command hangs or is answered twice: ${EVENTS[event].title}`, async (context) => {
    log.length = 0;
    context.onTestFailed(() => console.error(log.slice(-SHOWN_LINES).join('\n')));
    let outcome;
    // A filter may have left out the tests before this one.
    do outcome = (await outcomes.next()).value;
    while (outcome !== undefined && outcome.event !== event);

    expect(outcome).toMatchObject({ failure: undefined, dropped: 0, errors: [], commands: { duplicated: 0 } });
    expect(outcome.commands.sent).toBeGreaterThan(0);
    CHECKS[event]?.(outcome);
    // On a busy machine a zone may really stall, and then it is right to take its regions.
    const hasStalled = outcome.zoneStalls > (event === 'pause-zone' ? 1 : 0);
    expect(outcome.takeovers).toBeLessThanOrEqual(hasStalled ? Infinity : (outcome.orphaned ?? 0));
    // Only a takeover makes the outcome of a command unknown.
    expect(outcome.commands.unknown).toBeLessThanOrEqual(outcome.takeovers > 0 ? Infinity : 0);
  });
}
