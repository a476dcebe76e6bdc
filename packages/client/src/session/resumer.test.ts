import { readSequence, refusalBody, withSequence } from '@fraynet/replication';
import { BitReader } from '@fraynet/schema';
import { readClientRequest, writeNotice } from '@fraynet/transport';
import { CLEAN, CUT } from '@fraynet/transport/testing';
import { expect, test, vi } from 'vitest';
import { syncOf, TestSession } from '../testing/test-session.ts';

const connectionCounts = ({ gateways }: TestSession) => gateways.map(({ connections }) => connections.length);
const requestCounts = ({ gateways }: TestSession) => gateways.map(({ requestsMs }) => requestsMs.size);

function withSpares(...gateways: number[]): TestSession {
  const session = new TestSession();
  session.giveSpares(gateways);
  return session;
}

test('spares are left alone while the gateway is heard, through a short silence, and after a stall of its own', () => {
  const session = withSpares(0, 1);
  session.run(1000);
  session.setFaults(CUT);
  session.run(500);
  session.setFaults(CLEAN);
  session.run(1000);
  session.run(2000, { isStalled: true });
  session.run(500);
  expect([requestCounts(session), session.core.disconnect]).toEqual([[1, 0, 0], undefined]);
});

test('after a second of silence the spares are tried in order, 250 ms apart, and the first to answer is used', () => {
  const session = withSpares(0, 1, 2);
  const silentMs = session.nowMs;
  session.gateways[0].state = 'down';
  session.gateways[1].state = 'full';
  session.run(2000);
  const triedMs = session.gateways.map(({ requestsMs }) => [...requestsMs.values()].at(-1)! - silentMs);
  expect(triedMs).toEqual([1040, 1290, 1540]);
  expect([session.core.resumes, connectionCounts(session)]).toEqual([1, [1, 0, 1]]);
  expect(session.gateways[2].connection?.tagsUsed.length).toBeGreaterThan(0);
  // The old connection's timeout passes.
  session.run(5000);
  expect(session.core.disconnect).toBeUndefined();
});

test('a family that leads nowhere costs the login one timeout, however often it is named, and a resume nothing', () => {
  const session = new TestSession(Array.from({ length: 20 }, (_, i) => `[2001:db8::${i + 1}]:7777`));
  expect(connectionCounts(session)).toEqual([1, 0, 0]);
  session.giveSpares([1]);
  session.gateways[0].state = 'down';
  session.run(1200);
  expect([session.core.resumes, connectionCounts(session)]).toEqual([1, [1, 1, 0]]);
});

test('a client that is told to move does so at once, tries no more than it must, and says no farewell', () => {
  const session = new TestSession();
  session.giveSpares([1, 2], true);
  session.run(60);
  expect(session.core.resumes).toBe(1);
  session.run(1500);
  expect([requestCounts(session), session.gateways[0].connection?.closes]).toEqual([[1, 1, 0], []]);
});

test('a client that cannot move stays, and does not spend the spares that come next', () => {
  const session = new TestSession();
  session.gateways[1].state = 'full';
  session.giveSpares([1], true);
  session.run(500);
  session.giveSpares([2]);
  session.run(1000);
  expect([session.core.resumes, session.core.disconnect, requestCounts(session)]).toEqual([0, undefined, [1, 1, 0]]);
});

test('the spares that are left serve if the new gateway fails before it has sent its own', () => {
  const session = withSpares(1, 2);
  for (const gateway of session.gateways.slice(0, 2)) {
    gateway.state = 'down';
    session.run(1200);
  }
  expect([session.core.resumes, connectionCounts(session)]).toEqual([2, [1, 1, 1]]);
});

test('a client that is superseded takes its session back, and the game hears nothing of it', () => {
  const session = withSpares(1);
  session.gateways[0].connection?.link.sendClose('superseded', '');
  session.run(200);
  expect([session.core.resumes, session.core.disconnect]).toEqual([1, undefined]);
});

test.each([[[]], [[1]]])('a client that is superseded with no spare that works (%j) has lost its session', (spares) => {
  const session = withSpares(...spares);
  session.gateways[1].state = 'full';
  session.gateways[0].connection?.link.sendClose('superseded', '');
  session.run(200);
  expect(session.core.disconnect?.reason).toBe('session-lost');
});

test('when no gateway answers, the session times out as it would with no spares, and the attempts stop', () => {
  const session = withSpares(0, 1);
  const onOutcome = vi.fn();
  session.setFaults(CUT);
  session.core.command('buy', { number: 1 }, onOutcome);
  session.run(4900);
  expect(session.core.disconnect).toBeUndefined();
  session.run(200);
  session.setFaults(CLEAN);
  session.run(500);
  expect([session.core.disconnect?.reason, requestCounts(session)]).toEqual(['timed-out', [1, 0, 0]]);
  expect(onOutcome.mock.calls).toMatchObject([[{ error: { reason: 'outcome-unknown' } }]]);
});

test.each(['kicked', 'banned', 'replaced', 'server-shutdown'])('a session that ends as %s uses no spare', (reason) => {
  const session = withSpares(0, 1);
  session.gateways[0].connection?.link.sendClose(reason, 'because');
  session.run(1500);
  expect([session.core.disconnect, requestCounts(session)]).toEqual([{ reason, detail: 'because' }, [1, 0, 0]]);
});

test('a refusal of the new connection ends the session with its reason', () => {
  const session = withSpares(1, 2);
  session.gateways[0].state = 'down';
  session.gateways[1].onConnection = ({ link }) => link.sendClose('banned', '');
  session.run(1500);
  expect([session.core.disconnect?.reason, requestCounts(session)]).toEqual(['banned', [1, 1, 0]]);
});

test('a spare that cannot be read is passed over', () => {
  const session = new TestSession();
  session.send(0, writeNotice({ kind: 'spares', shouldMove: true, spares: [Uint8Array.of(1), session.tokenFor(1)] }));
  session.run(400);
  expect([session.core.resumes, session.core.disconnect]).toEqual([1, undefined]);
});

test.each([
  { outageMs: 1500, rttMs: 20 },
  { outageMs: 1500, rttMs: 120 },
  { outageMs: 1100, rttMs: 500 },
  { outageMs: 3000, rttMs: 300 },
])('with two spares for one gateway, it resumes after $outageMs ms away at a round trip of $rttMs ms', (story) => {
  const session = withSpares(0, 0);
  // As after a change of the client's port, the old connection is heard no more.
  session.gateways[0].connections.length = 0;
  session.setFaults(CUT);
  session.run(story.outageMs);
  session.setFaults({ delayMs: story.rttMs / 2 });
  session.run(5500 - story.outageMs);
  expect([session.core.resumes, session.core.disconnect]).toEqual([1, undefined]);
});

test("the second spare for a gateway is used when the first one's handshake is stuck", () => {
  const session = withSpares(0, 0);
  session.gateways[0].connections.length = 0;
  // The first is challenged, and the gateway then forgets it, as when the client's address changes again.
  session.run(1040);
  session.gateways[0].forgetHandshake();
  session.run(3000);
  expect([session.core.resumes, requestCounts(session)]).toEqual([1, [3, 0, 0]]);
});

test('of one batch from one address, the old connection and the new each get their own rows', () => {
  const session = new TestSession();
  const outcomes: unknown[] = [];
  for (const number of [0, 1]) session.core.command('buy', { number }, ({ error }) => outcomes.push(error?.reason));
  session.gateways[0].onConnection = () => {
    session.send(0, syncOf({ commands: 2 }));
    session.send(0, withSequence(1, refusalBody(1, 'failed')));
  };
  session.giveSpares([0], true);
  session.run(10);
  // The old connection's reply comes with the challenge, and the new one's with its keep-alive.
  session.send(0, withSequence(0, refusalBody(0, 'rate-limited')));
  session.run(50, { isStalled: true });
  session.run(10);
  expect([outcomes, session.core.resumes]).toEqual([['rate-limited'], 0]);
  session.run(50, { isStalled: true });
  session.run(10);
  expect([outcomes, session.core.resumes]).toEqual([['rate-limited', 'failed'], 1]);
});

test('commands that the region lacks follow the session to its new connection, in order, and a new owner counts', () => {
  const session = withSpares(1);
  const buy = (number: number) => session.core.command('buy', { number }, expect.unreachable);
  buy(0);
  session.gateways[0].state = 'down';
  buy(1);
  buy(2);
  session.run(1200);
  session.send(1, syncOf({ tick: 140, commands: 1, owner: 2 }));
  session.run(300);
  const [greeting, ...commands] = session.gateways[1].connection!.ordered;
  expect(readClientRequest(greeting)).toMatchObject({ kind: 'greeting', schema: { hash: session.core.layout.hash } });
  const sequences = commands.map((bytes) => readSequence(new BitReader().reset(bytes)));
  expect([sequences, session.core.resumes, session.core.handoffs]).toEqual([[1, 2], 1, 1]);
});
