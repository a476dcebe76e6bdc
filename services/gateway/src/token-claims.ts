import type { Log, Store } from '@fraynet/platform';
import { CLAIM_TTL_MS } from './admission/request-screen.ts';
import type { GatewayPorts } from './gateway-options.ts';

const BUCKET = 'token-claims';
const CLAIMED = Uint8Array.of(1);

/** Claims tokens in the store, and logs once for each time that the store goes away. */
export async function openTokenClaims(store: Store, log: Log): Promise<GatewayPorts['claimToken']> {
  const bucket = await store.bucket(BUCKET, { ttlMs: CLAIM_TTL_MS });
  let failing = false;
  return (key, done) => {
    bucket.create(key, CLAIMED).then(
      (revision) => {
        failing = false;
        done(revision === undefined ? 'taken' : 'claimed');
      },
      (err: unknown) => {
        if (!failing) log.warn({ err }, 'cannot claim tokens, so no client can join until the store answers');
        failing = true;
        done('unavailable');
      },
    );
  };
}
