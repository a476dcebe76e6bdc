import { fraynet } from '@fraynet/proto/bus';
import { concatBytes, equalBytes } from '@noble/ciphers/utils.js';
import { LRUCache } from 'lru-cache';
import { checkedCodec, checkNumbers, codec } from './message-codec.ts';
import type { Body, Envelope, Part, RegionClaim, ZoneBeacon } from './messages.ts';
import { MalformedRowsError } from './rows/packed-bytes.ts';
import { isProcessId } from './subjects.ts';

/** Raise it whenever a process of the last build would misread a message. Each drops those of any other version. */
export const BUS_VERSION = 4;
/** Leaves room under NATS's limit of 1 MiB for the envelope around a part. */
const PART_BYTES = 1_000_000;
const MAX_PARTS = 64;
/** The buffer in which a longer message was encoded is not kept for the next. */
const MAX_KEPT_BYTES = 4 * PART_BYTES;
/** How many senders may have a split message under way. Past that, the oldest is lost. */
const MAX_ASSEMBLIES = 16;
/** How many zones' last claims are kept. Past that, some are decoded each time. */
const MAX_ZONES = 256;

type Decoded = Envelope & { readonly version: number; readonly part?: Part | null };

const { Envelope: GeneratedEnvelope } = fraynet.bus.v1;
const envelopeCodec = codec<Decoded>('the envelope', GeneratedEnvelope);
const claimsCodec = checkedCodec<{ regions: RegionClaim[] }>('the claims', fraynet.bus.v1.RegionClaims);

/** A zone's claims on regions, decoded and encoded. They seldom change, so neither is done again until they do. */
interface Claims {
  readonly regions: readonly RegionClaim[];
  readonly bytes: Uint8Array;
}

export interface BusPorts {
  publish(subject: string, bytes: Uint8Array): void;
  drop(reason: string): void;
}

/** Encodes and decodes one process's messages. A large one goes in parts, and is lost if any part is. */
export class BusCodec {
  readonly #sender: string;
  readonly #ports: BusPorts;
  readonly #assemblies = new LRUCache<string, { message: number; parts: Uint8Array[] }>({
    max: MAX_ASSEMBLIES,
    // One that is replaced or evicted never got its last part.
    dispose: (_assembly, _sender, reason) => {
      if (reason !== 'delete') this.#ports.drop('bus-part-missing');
    },
  });
  readonly #heardClaims = new LRUCache<string, Claims>({ max: MAX_ZONES });
  #sentClaims: Claims = { regions: [], bytes: new Uint8Array(0) };
  #splitCount = 0;
  /** A new one would grow, and so copy a large message several times over. */
  #writer: ReturnType<typeof GeneratedEnvelope.encode> | undefined;

  constructor(sender: string, ports: BusPorts) {
    this.#sender = sender;
    this.#ports = ports;
  }

  publish(subject: string, body: Body): void {
    const bytes = this.#encode(body.zoneBeacon ? { zoneBeacon: this.#packBeacon(body.zoneBeacon) } : body);
    const count = Math.ceil(bytes.length / PART_BYTES);
    if (count === 1) {
      this.#ports.publish(subject, bytes);
    } else if (count > MAX_PARTS) {
      this.#ports.drop('bus-oversized');
    } else {
      const message = this.#splitCount++ >>> 0;
      for (let index = 0; index < count; index++) {
        const slice = bytes.subarray(index * PART_BYTES, (index + 1) * PART_BYTES);
        this.#ports.publish(subject, this.#encode({ part: { message, index, count, bytes: slice } }));
      }
    }
  }

  /**
   * Hands a whole, well-formed message to `handle`, and counts any other as a drop. It is also a drop if `handle` throws
   * `MalformedRowsError`. The message's byte fields are views into `bytes`.
   */
  receive(bytes: Uint8Array, handle: (envelope: Envelope) => void): void {
    try {
      let envelope = this.#decode(bytes);
      if (envelope?.part) envelope = this.#assemble(envelope.sender, envelope.part);
      if (!envelope) return;
      if (envelope.zoneBeacon) this.#unpackBeacon(envelope.sender, envelope.zoneBeacon);
      handle(envelope);
    } catch (error) {
      if (!(error instanceof MalformedRowsError)) throw error;
      this.#ports.drop('bus-malformed');
    }
  }

  #packBeacon(beacon: ZoneBeacon): ZoneBeacon & { readonly claims: Uint8Array } {
    const { regions } = beacon;
    if (regions !== this.#sentClaims.regions)
      this.#sentClaims = { regions, bytes: claimsCodec.encode({ regions: [...regions] }) };
    return { ...beacon, claims: this.#sentClaims.bytes };
  }

  /** Gives a decoded beacon its `regions`. Throws `MalformedRowsError`. */
  #unpackBeacon(sender: string, beacon: object): void {
    const { claims: bytes } = beacon as { readonly claims: Uint8Array };
    let heard = this.#heardClaims.get(sender);
    if (!heard || !equalBytes(heard.bytes, bytes)) {
      heard = { regions: claimsCodec.decode(new Uint8Array(bytes)).regions, bytes: new Uint8Array(bytes) };
      this.#heardClaims.set(sender, heard);
    }
    Object.assign(beacon, { regions: heard.regions });
  }

  #encode(body: Body | { part: Part }): Uint8Array {
    const spare = this.#writer?.reset();
    this.#writer = undefined;
    const writer = GeneratedEnvelope.encode({ version: BUS_VERSION, sender: this.#sender, ...body }, spare);
    if (writer.pos <= MAX_KEPT_BYTES) this.#writer = writer;
    return writer.finish();
  }

  /** Undefined if it is of another version. Throws `MalformedRowsError`. */
  #decode(bytes: Uint8Array): Decoded | undefined {
    const decoded = envelopeCodec.decode(bytes);
    if (!isProcessId(decoded.sender)) throw new MalformedRowsError('the sender is not a process id');
    if (decoded.version !== BUS_VERSION) this.#ports.drop('bus-version');
    else return checkNumbers('the envelope', decoded);
    return undefined;
  }

  /** Returns the whole message once its last part has come. */
  #assemble(sender: string, part: Part): Decoded | undefined {
    if (part.index >= part.count || part.count > MAX_PARTS) throw new MalformedRowsError('a part is misnumbered');
    if (part.index === 0) this.#assemblies.set(sender, { message: part.message, parts: [] });
    const assembly = this.#assemblies.get(sender);
    if (assembly?.message !== part.message || assembly.parts.length !== part.index) {
      this.#assemblies.delete(sender);
      this.#ports.drop('bus-part-missing');
      return undefined;
    }
    assembly.parts.push(part.bytes);
    if (assembly.parts.length < part.count) return undefined;
    this.#assemblies.delete(sender);
    return this.#decode(concatBytes(...assembly.parts));
  }
}
