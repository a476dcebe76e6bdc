import { expect, test } from 'vitest';
import { DEFAULT_POLICY, layerPolicy, listOfPolicy, policyOfList } from './policy.ts';

test('each layer beats the one before, even with a zero, and leaves the rest', () => {
  const policy = layerPolicy({ idleKick: 1, lagKickSeconds: 9 }, { lagKickSeconds: 0, idleKick: undefined, other: 1 });
  expect(policy).toEqual({ ...DEFAULT_POLICY, idleKick: 1, lagKickSeconds: 0 });
});

test('a list from another version may be shorter, longer or out of range', () => {
  const policy = layerPolicy({ minBudgetKbit: 48 });
  expect(policyOfList([...listOfPolicy(policy), 7])).toEqual(policy);
  expect(policyOfList([1e9, 80])).toEqual({ ...DEFAULT_POLICY, maxRewindMs: 1000, strictRttMs: 80 });
});
