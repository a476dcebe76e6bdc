import { setTimeout as sleep } from 'node:timers/promises';
import { testNatsServer } from '@fraynet/test-support';
import { connect } from 'nats';
import { expect, onTestFinished, test } from 'vitest';
import { JetStreamBucket } from './jetstream-bucket.ts';

const BUSY = { error: { code: 400, err_code: 10164, description: 'wrong last sequence' } };
const WRONG = { error: { code: 400, err_code: 10071, description: 'wrong last sequence: 8' } };
const STORED = { stream: 'KV_b', seq: 8 };
const VALUE = Uint8Array.of(1);

/** Only a cluster of 2.11 or later is ever busy, so a subscriber answers in the stream's place. It repeats the last. */
async function bucketThatAnswers(...answers: object[]) {
  const connection = await connect({ servers: (await testNatsServer()).url });
  onTestFinished(() => connection.close());
  const expected: string[] = [];
  connection.subscribe('$KV.b.k', {
    callback(_error, message) {
      message.respond(JSON.stringify(answers[Math.min(expected.length, answers.length - 1)]));
      expected.push(message.headers!.get('Nats-Expected-Last-Subject-Sequence'));
    },
  });
  const stream = { name: 'b', replicated: true, ensure: () => Promise.resolve() };
  return { bucket: new JetStreamBucket(await connection.jetstreamManager(), stream), expected };
}

test('an update is sent again, with the same revision, while another write to its key is in flight', async () => {
  const { bucket, expected } = await bucketThatAnswers(BUSY, BUSY, STORED);
  expect([await bucket.update('k', VALUE, 7), expected]).toEqual([8, ['7', '7', '7']]);
});

test('so is a create', async () => {
  const { bucket, expected } = await bucketThatAnswers(BUSY, STORED);
  expect([await bucket.create('k', VALUE), expected]).toEqual([8, ['0', '0']]);
});

test('an update loses if that other write lands', async () => {
  const { bucket, expected } = await bucketThatAnswers(BUSY, WRONG);
  expect([await bucket.update('k', VALUE, 7), expected.length]).toEqual([undefined, 2]);
});

test('a call to a key that stays busy rejects, and is then sent no more', async () => {
  const { bucket, expected } = await bucketThatAnswers(BUSY);
  await expect(bucket.update('k', VALUE, 7)).rejects.toThrow('did not answer within 2000 ms');
  const sent = expected.length;
  await sleep(200);
  // One may have been on its way.
  expect(expected.length).toBeLessThanOrEqual(sent + 1);
});
