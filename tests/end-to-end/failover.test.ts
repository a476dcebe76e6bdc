// Failures and deploys of real processes under 200 bots. `npm run bench:failover` has the times; these are the outcomes.
import { EVENT_NAMES, EVENTS, REGIONS, runEvents, type EventName } from '@fraynet/bench';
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

/** Only a zone's failure may cause takeovers, or make the outcome of a command unknown. */
function expectNoNeedlessLoss({ event, orphaned = 0, zoneStalls, takeovers, commands, mostOpenCommands }) {
  // On a busy machine a zone may really stall, and it is then right to take its regions, once.
  const chanceStalls = Math.max(0, zoneStalls - (event === 'pause-zone' ? 1 : 0));
  expect(takeovers, 'takeovers').toBeLessThanOrEqual(orphaned + REGIONS * chanceStalls);
  // A failure leaves in doubt only the commands that were open at that moment.
  const failures = Math.min(takeovers, Math.sign(orphaned) + chanceStalls);
  expect(commands.unknown, 'unknown outcomes').toBeLessThanOrEqual(failures * mostOpenCommands);
}

test('a stall excuses one takeover of each region, and the commands that were open then, and no more', () => {
  const stalled = { event: 'none', zoneStalls: 1, takeovers: REGIONS, commands: { unknown: 9 }, mostOpenCommands: 9 };
  expectNoNeedlessLoss(stalled);
  expect(() => expectNoNeedlessLoss({ ...stalled, takeovers: REGIONS + 1 })).toThrow('takeovers');
  expect(() => expectNoNeedlessLoss({ ...stalled, commands: { unknown: 10 } })).toThrow('unknown outcomes');
});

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
    expectNoNeedlessLoss(outcome);
  });
}
