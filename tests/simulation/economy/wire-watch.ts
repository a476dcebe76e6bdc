import { createHash } from 'node:crypto';
import { Crypto, DEFAULT_DATAGRAM_BYTES, type PacketBatch } from '@fraynet/transport';

const HEADER_BYTES = 28;
/** A budget holds over every stretch of this long. */
const WINDOW_MS = 5000;
/** A handshake's challenges and a goodbye are outside the budget. */
const UNBUDGETED_BYTES = 2000;

/** What has been sealed under one key. */
interface Flow {
  readonly nonces: Set<number | string>;
  readonly window: { readonly atMs: number; readonly bytes: number }[];
  windowBytes: number;
}

/** Sees every datagram before it is sealed, and all that passes between services. */
export class WireWatch {
  readonly #budgetBytes: number;
  readonly #report: (what: string) => void;
  readonly #flows = new Map<string, Flow>();
  readonly #hash = createHash('sha256');

  constructor(budgetKbit: number, report: (what: string) => void) {
    this.#budgetBytes = (budgetKbit * WINDOW_MS) / 8 + UNBUDGETED_BYTES;
    this.#report = report;
  }

  /** Of every byte so far. It can be read once. */
  get digest(): string {
    return this.#hash.digest('hex').slice(0, 16);
  }

  noteBytes(bytes: Uint8Array): void {
    this.#hash.update(bytes);
  }

  noteDatagrams(batch: PacketBatch, isFromGateway: boolean, nowMs: number): void {
    for (let row = 0; row < batch.count; row++) {
      if (batch.crypto(row) !== Crypto.pending) continue;
      const flow = this.#flowOf(batch.key(row));
      const nonce = nonceOf(batch, row);
      if (flow.nonces.has(nonce)) this.#report(`a key sealed two datagrams with the nonce ${nonce}`);
      flow.nonces.add(nonce);
      const bytes = batch.length(row);
      if (bytes > DEFAULT_DATAGRAM_BYTES) this.#report(`a datagram has ${bytes} bytes`);
      if (isFromGateway) this.#charge(flow, bytes + HEADER_BYTES, nowMs);
    }
  }

  #flowOf(key: Uint8Array): Flow {
    const name = String.fromCharCode(key[0], key[1], key[2], key[3], key[4], key[5], key[6], key[7]);
    let flow = this.#flows.get(name);
    if (!flow) this.#flows.set(name, (flow = { nonces: new Set(), window: [], windowBytes: 0 }));
    return flow;
  }

  #charge(flow: Flow, bytes: number, atMs: number): void {
    const { window } = flow;
    while (window.length > 0 && window[0].atMs <= atMs - WINDOW_MS) flow.windowBytes -= window.shift()?.bytes ?? 0;
    window.push({ atMs, bytes });
    flow.windowBytes += bytes;
    if (flow.windowBytes > this.#budgetBytes)
      this.#report(`a client was sent ${flow.windowBytes} bytes in 5 s, which is over its budget`);
  }
}

/** It reads the header by netcode's standard, and shares no code with the transport. */
function nonceOf(batch: PacketBatch, row: number): number | string {
  const start = batch.start(row);
  const length = batch.bytes[start] >> 4;
  let nonce = 0;
  for (let i = length; i > 0; i--) nonce = 256 * nonce + batch.bytes[start + i];
  return Number.isSafeInteger(nonce) ? nonce : batch.bytes.subarray(start + 1, start + 1 + length).join('.');
}
