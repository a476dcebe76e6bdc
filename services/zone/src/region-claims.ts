import type { Bucket } from '@fraynet/platform';
import type { Claim } from './zone-core.ts';

/** Raises a region's epoch in the store by one compare-and-swap. The value is JSON: `{ version, epoch, owner }`. */
export async function claimRegion(
  bucket: Bucket,
  region: number,
  expectedEpoch: number,
  owner: string,
): Promise<Claim> {
  const key = String(region);
  const entry = await bucket.get(key);
  const epoch = entry ? epochOf(entry.value, region) : expectedEpoch;
  if (epoch > expectedEpoch) return { epoch, isOurs: false };
  const value = new TextEncoder().encode(JSON.stringify({ version: 1, epoch: expectedEpoch + 1, owner }));
  const revision = await (entry ? bucket.update(key, value, entry.revision) : bucket.create(key, value));
  return { epoch: expectedEpoch + 1, isOurs: revision !== undefined };
}

function epochOf(value: Uint8Array, region: number): number {
  const record: unknown = JSON.parse(new TextDecoder().decode(value));
  if (typeof record === 'object' && record !== null && 'epoch' in record && Number.isSafeInteger(record.epoch)) {
    return record.epoch as number;
  }
  throw new Error(`the store's record of region ${region} has no epoch`);
}
