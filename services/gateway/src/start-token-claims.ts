// The part of the gateway's shell that claims tokens in the store.
//
// A token admits one connection, because a second would repeat its nonces. Gateways claim each token in a bucket whose keys
// expire. That proves a token unused only if the bucket has been whole since the token was minted. So the bucket has a
// marker that says when its claims began, the marker is read after every claim, and older tokens are refused.
//
// The marker expires like any key, so gateways write it again as they claim. With it they extend a lease in the durable
// bucket `world`, which says until when claims may be made. A marker that is missing is replaced by one that begins now, or
// at the end of the lease if that is sooner. So after a loss every earlier token is refused, and after a quiet spell none.
import {
  askBucket,
  BucketGoneError,
  shareRuns,
  type Bucket,
  type BucketRequest,
  type Store,
  type StoreReply,
} from '@fraynet/store';
import { CLAIMS_LEASE_KEY, storeBeganUnixMs } from '@fraynet/store/adapters';
import { z } from 'zod';
import { CLAIMS_BUCKET } from './admission/handshakes.ts';
import { CLAIM_TTL_MS } from './admission/request-screen.ts';
import type { GatewayPorts } from './gateway-options.ts';

/** A token's key is hex digits, so none has this one. */
const MARKER_KEY = 'marker';

const LEASE_MS = 30_000;
/** The lease is extended once less than this is left, which is more than a claim can take. */
const RENEW_MS = 10_000;
/** Claims that seem to begin further ahead than this began by a clock that was wrong, and no token is held to it. */
const MAX_SKEW_MS = 60_000;

/** `storeBeganUnixMs` tells a marker or a lease from one that was left by the world before an adoption or a restore. */
const STAMP = z.object({ version: z.literal(1), storeBeganUnixMs: z.number(), unixMs: z.number() });

type ClaimPorts = Pick<GatewayPorts, 'log' | 'counters' | 'unixMs'>;

export class TokenClaims {
  readonly #store: Store;
  readonly #world: Bucket;
  readonly #storeBeganUnixMs: number;
  readonly #ports: ClaimPorts;
  readonly #readMarker = shareRuns(() => this.#readOrReplaceMarker());
  readonly #renew = shareRuns(() => this.#renewIfDue());
  #bucket: Bucket;
  /** Undefined until a marker has been read. */
  #beganUnixMs: number | undefined;
  /** The end of the lease, as this gateway last wrote it. */
  #leasedUnixMs = 0;
  /** The bucket itself has vanished, and is to be made again. */
  #isGone = false;
  #isFailing = false;

  private constructor(store: Store, buckets: readonly Bucket[], beganUnixMs: number, ports: ClaimPorts) {
    this.#store = store;
    [this.#world, this.#bucket] = buckets;
    this.#storeBeganUnixMs = beganUnixMs;
    this.#ports = ports;
    // An alert sees a counter rise only if it was there before.
    ports.counters.add('token_claims_lost', 0);
  }

  static async open(store: Store, ports: ClaimPorts): Promise<TokenClaims> {
    const buckets = await Promise.all([store.bucket('world'), store.bucket(CLAIMS_BUCKET, { ttlMs: CLAIM_TTL_MS })]);
    const claims = new TokenClaims(store, buckets, await storeBeganUnixMs(buckets[0]), ports);
    await claims.check();
    return claims;
  }

  /** Tokens that were minted before this are refused. */
  get beganUnixMs(): number {
    const unixMs = this.#beganUnixMs ?? 0;
    return unixMs > this.#ports.unixMs() + MAX_SKEW_MS ? 0 : unixMs;
  }

  /** Whether a token that is minted now will do, also if its minter counts in whole seconds. */
  get isReady(): boolean {
    return this.#beganUnixMs !== undefined && this.#ports.unixMs() >= Math.ceil(this.beganUnixMs / 1000) * 1000;
  }

  /** Carries out a claim, and then reads the marker, so that `beganUnixMs` is no older than the claim. */
  async ask(claim: BucketRequest): Promise<StoreReply> {
    try {
      if (this.#isRenewalDue) await this.#renew();
      const reply = await askBucket(this.#bucket, claim);
      if (reply.revision !== undefined) await this.#readMarker();
      this.#isFailing = false;
      return reply;
    } catch (err) {
      this.#noteFailure(err);
      throw err;
    }
  }

  /** Call every second. It finds a loss while nobody logs in, so that clients get new spare tokens before they need them. */
  async check(): Promise<void> {
    await this.#readMarker().catch((err: unknown) => this.#noteFailure(err));
  }

  get #isRenewalDue(): boolean {
    const leftMs = this.#leasedUnixMs - this.#ports.unixMs();
    // More than a whole lease is left if the clock has been set back.
    return leftMs < RENEW_MS || leftMs > LEASE_MS;
  }

  /** Logs once for each time that the store goes away. */
  #noteFailure(err: unknown): void {
    this.#isGone ||= err instanceof BucketGoneError;
    if (this.#isFailing) return;
    this.#isFailing = true;
    this.#ports.log.warn({ err }, 'cannot claim tokens, so no client can join until the store answers');
  }

  async #renewIfDue(): Promise<void> {
    if (!this.#isRenewalDue) return;
    const { unixMs, revision } = await this.#readMarker();
    // If this conflicts, another gateway has just done the same, or the marker is gone and the next read finds that out.
    await this.#bucket.update(MARKER_KEY, this.#encode(unixMs), revision);
    const leasedUnixMs = this.#ports.unixMs() + LEASE_MS;
    await this.#world.put(CLAIMS_LEASE_KEY, this.#encode(leasedUnixMs));
    this.#leasedUnixMs = leasedUnixMs;
  }

  async #readOrReplaceMarker(): Promise<{ unixMs: number; revision: number }> {
    if (this.#isGone) this.#bucket = await this.#store.bucket(CLAIMS_BUCKET, { ttlMs: CLAIM_TTL_MS });
    this.#isGone = false;
    for (;;) {
      const entry = await this.#bucket.get(MARKER_KEY);
      const unixMs = this.#decode(entry?.value);
      if (entry && unixMs !== undefined) {
        this.#beganUnixMs = unixMs;
        return { unixMs, revision: entry.revision };
      }
      await this.#replaceMarker(entry?.revision);
    }
  }

  async #replaceMarker(revision: number | undefined): Promise<void> {
    const leasedUnixMs = this.#decode((await this.#world.get(CLAIMS_LEASE_KEY))?.value);
    const nowUnixMs = this.#ports.unixMs();
    // With no lease, no token has been claimed since the store began.
    const marker = this.#encode(Math.min(nowUnixMs, leasedUnixMs ?? this.#storeBeganUnixMs));
    const write = revision
      ? this.#bucket.update(MARKER_KEY, marker, revision)
      : this.#bucket.create(MARKER_KEY, marker);
    if ((await write) === undefined || leasedUnixMs === undefined) return;
    // The marker was last written with the lease. If it cannot have expired since, it was lost, and claims with it.
    if (nowUnixMs > leasedUnixMs - 2 * LEASE_MS + CLAIM_TTL_MS) return;
    this.#ports.counters.add('token_claims_lost');
    this.#ports.log.error(
      { bucket: CLAIMS_BUCKET },
      'the store has lost its token claims, so every earlier token is refused',
    );
  }

  #encode(unixMs: number): Uint8Array {
    return Buffer.from(JSON.stringify({ version: 1, storeBeganUnixMs: this.#storeBeganUnixMs, unixMs }));
  }

  /** Undefined if it is absent, or from before this store began. Throws if it cannot be read. */
  #decode(value: Uint8Array | undefined): number | undefined {
    const stamp = value && STAMP.parse(JSON.parse(new TextDecoder().decode(value)));
    return stamp?.storeBeganUnixMs === this.#storeBeganUnixMs ? stamp.unixMs : undefined;
  }
}
