import { CommandError } from '@fraynet/client';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { measuredOf, type Measured } from '../report/figures.ts';
import { layout } from '../testing/track-game.ts';
import type { BotMeters } from './bot-meters.ts';
import { Measurements } from './measurements.ts';

type Story = (meters: BotMeters, bot: number, tick: number, nowMs: number) => void;

/** Plays 100 ticks of 50 ms, and measures ticks 41 to 80. The first bot is a full client. */
function measure(...stories: Story[]): Measured {
  const measurements = new Measurements(layout, stories.length);
  measurements.bots.markFull(0);
  for (let tick = 1; tick <= 100; tick++) {
    stories.forEach((story, bot) => story(measurements.bots, bot, tick, 50 * tick));
    if (tick === 40) measurements.time.start(2000);
    if (tick === 80) measurements.time.stop(4000);
  }
  return measuredOf([measurements.samples()]);
}

function hearing(isHeard: (tick: number) => boolean, payloadBytes = 972): Story {
  return (meters, bot, tick, nowMs) => {
    if (!isHeard(tick)) return;
    meters.noteDatagram(bot, payloadBytes);
    meters.noteState(bot, tick, 0, 0, nowMs);
  };
}

const healthy = hearing(() => true);

test('rates are per bot, with 28 header bytes a datagram', () => {
  const halved = hearing((tick) => tick % 2 === 0);
  const large = hearing(() => true, 1222);
  expect(measure(healthy, halved, large)).toMatchObject({
    seconds: 2,
    snapshotHz: { p50: 20, min: 10 },
    longestGapMs: 100,
    kbitDown: { p50: 160, max: 200 },
    maxDatagramBytes: 1222,
  });
});

test.each([
  ['in the middle', (tick: number) => tick <= 50 || tick >= 60, 500],
  ['that is still open at the end', (tick: number) => tick <= 65 || tick > 90, 750],
  ['that began before the start', (tick: number) => tick <= 10 || tick >= 46, 300],
  ['that lasts throughout', (tick: number) => tick <= 10, 2000],
])('a gap %s', (_, isHeard, gapMs) => {
  expect(measure(healthy, hearing(isHeard)).longestGapMs).toBe(gapMs);
});

test('a bot that was dropped lowers the rate, and one that never joined does not', () => {
  const dropped = hearing((tick) => tick <= 50);
  const absent = hearing(() => false);
  expect(measure(healthy, dropped).snapshotHz.min).toBe(5);
  expect(measure(healthy, absent).snapshotHz.min).toBe(20);
});

test('missed inputs count for all bots, corrections and events for full clients, and only in the measured time', () => {
  const troubled: Story = (meters, bot, tick, nowMs) => {
    meters.noteEvent(bot);
    // States are lost too, and the ticks between them still count.
    if (tick % 4 === 0) meters.noteState(bot, tick, Math.floor(tick / 10), Math.floor(tick / 20), nowMs);
  };
  expect(measure(troubled, healthy)).toMatchObject({
    missedInputRatio: 4 / 80,
    correctionsPerMinute: 60,
    eventsPerSecond: { p50: 20 },
  });
  expect(measure(healthy, troubled)).toMatchObject({
    missedInputRatio: 4 / 80,
    correctionsPerMinute: 0,
    eventsPerSecond: { p50: 0 },
  });
});

test('a bot that hears the server but plays no inputs shows', () => {
  const playing: Story = (meters, bot, tick, nowMs) => {
    healthy(meters, bot, tick, nowMs);
    meters.noteInput(bot);
  };
  expect(measure(playing, playing, healthy).inputHz).toEqual({ p50: 20, min: 0 });
});

test('the waits of inputs that are acked outside the measured time are left out', () => {
  const story: Story = (meters, bot, tick, nowMs) => {
    healthy(meters, bot, tick, nowMs);
    meters.inputs.noteSent(bot, tick + (tick < 30 ? 8 : 2), nowMs);
  };
  expect(measure(story).inputToAckMs).toEqual({ p50: 100, p99: 100 });
});

test('with nothing measured, no figure is made up', () => {
  const measurements = new Measurements(layout, 1);
  measurements.bots.markFull(0);
  healthy(measurements.bots, 0, 1, 50);
  const { seconds, commands, viewSamples, churn, ...figures } = measuredOf([measurements.samples()]);
  expect([seconds, commands.sent, viewSamples.total, churn.left]).toEqual([0, 0, 0, 0]);
  expect(new Set(JSON.stringify(figures).match(/(?<=:)[^{,}]+/g))).toEqual(new Set(['null']));
});

test('a refusal is an answer, and a command with no outcome is neither answered nor unknown', () => {
  const { commands } = new Measurements(layout, 1);
  const numbers = [0, 1, 2, 3].map(() => commands.noteSent());
  commands.noteOutcome(numbers[0], { ok: true, value: 1 });
  commands.noteOutcome(numbers[1], { ok: false, error: new CommandError('double', 'rate-limited') });
  commands.noteOutcome(numbers[3], { ok: false, error: new CommandError('double', 'outcome-unknown') });
  expect(commands.counts).toMatchObject({ sent: 4, answered: 2, refused: 1, unknown: 1 });
  expect([commands.inFlight, commands.settled]).toEqual([1, 2]);
  commands.noteOutcome(numbers[2], { ok: true, value: 1 });
  expect(commands.settled).toBe(4);
});

test('a recent gap shows while it is open and when it has closed, and then no more', () => {
  const { time, bots } = new Measurements(layout, 2);
  time.start(0);
  const recent = [];
  for (let tick = 1; tick <= 30; tick++) {
    bots.noteState(0, tick, 0, 0, 50 * tick);
    if (tick <= 4 || tick >= 14) bots.noteState(1, tick, 0, tick < 14 ? 0 : 1, 50 * tick);
    if (tick % 10 === 0) recent.push(bots.takeRecent(50 * tick));
  }
  expect(recent).toEqual([
    { openGapMs: 300, longestGapMs: 300, corrections: 0 },
    { openGapMs: 0, longestGapMs: 500, corrections: 1 },
    { openGapMs: 0, longestGapMs: 50, corrections: 1 },
  ]);
});

test('whenever a bot leaves and is back, its rates are over its time in the world, and its absence is no gap', () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 95 }), fc.integer({ min: 6, max: 15 }), (leaveTick, awayTicks) => {
      const measurements = new Measurements(layout, 1);
      const { bots, time } = measurements;
      const backTick = leaveTick + awayTicks;
      for (let tick = 1; tick <= 120; tick++) {
        const nowMs = 50 * tick;
        // A handshake and a new session's first state end no stretch of time in the world.
        bots.noteDatagram(0, tick > leaveTick && tick <= backTick ? 1200 : 972);
        if (tick === backTick) bots.noteRejoin(0, tick, 0, 250, nowMs);
        if (tick <= leaveTick || tick > backTick) {
          bots.noteState(0, tick, tick <= leaveTick ? 7 : 0, 0, nowMs);
          bots.inputs.noteSent(0, tick + 1, nowMs);
        }
        if (tick === leaveTick) bots.noteLeave(0, nowMs);
        if (tick === 40) time.start(nowMs);
        if (tick === 80) time.stop(nowMs);
      }
      const left = Number(leaveTick > 40 && leaveTick <= 80);
      expect(measuredOf([measurements.samples()])).toMatchObject({
        snapshotHz: { min: 20 },
        kbitDown: { max: 160 },
        longestGapMs: 50,
        missedInputRatio: 0,
        inputToAckMs: { p99: 50 },
        churn: { left, rejoined: left, rejoinMs: { p50: left ? expect.closeTo(50 * awayTicks - 250, 0) : null } },
      });
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a bot that cannot join again is missed from then on', () => {
  const measurements = new Measurements(layout, 1);
  measurements.bots.noteState(0, 1, 0, 0, 50);
  measurements.time.start(100);
  measurements.bots.noteLeave(0, 110);
  measurements.bots.endAbsence(0, 600);
  measurements.time.stop(2000);
  expect(measuredOf([measurements.samples()])).toMatchObject({ longestGapMs: 1400, churn: { left: 1, rejoined: 0 } });
  expect(measurements.bots.awaited.size).toBe(0);
});

test('the traffic of the timeline goes on across the start of the measured time', () => {
  const { time, bots } = new Measurements(layout, 1);
  const taken = [];
  for (let tick = 1; tick <= 20; tick++) {
    healthy(bots, 0, tick, 50 * tick);
    if (tick === 13) time.start(50 * tick);
    if (tick % 10 === 0) taken.push(bots.takeTraffic());
  }
  expect(taken).toMatchObject(Array(2).fill({ states: 10, wireBytes: 10_000 }));
});
