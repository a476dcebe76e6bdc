import { expect, test } from 'vitest';
import { formatAddress, parseAddress } from '../address.ts';
import { portableCipher } from '../netcode/ciphers.ts';
import { mintToken, type MintOptions } from '../netcode/mint-token.ts';
import { PacketOutbox } from '../packet-batch.ts';
import { SeededRandom } from '../testing/index.ts';
import { ClientConnection } from './client-connection.ts';

// A connection that is answered is tested against the real gateway, in that package.

const random = new SeededRandom(1).bytes;

function mint(addresses: string[], options?: Partial<MintOptions>): Uint8Array {
  const keys = { privateKey: random(32), protocolId: 1n, random };
  return mintToken({ ...keys, nowUnixSeconds: 0, addresses: addresses.map(parseAddress), ...options });
}

/** An IPv4-only client that nobody answers. */
class LonelyClient {
  readonly story: string[] = [];
  readonly requestsTo: Record<string, number> = {};
  readonly connection: ClientConnection;
  readonly #outbox: PacketOutbox;
  #nowMs = 0;

  constructor(token: Uint8Array) {
    const tell = (event: string) => (): void => void this.story.push(event);
    this.#outbox = new PacketOutbox(
      portableCipher(1n),
      (batch) => {
        const to = formatAddress(batch.address(0));
        this.requestsTo[to] = (this.requestsTo[to] ?? 0) + batch.count;
      },
      4,
    );
    this.connection = new ClientConnection({
      token,
      outbox: this.#outbox,
      socketFor: (family) => (family === 4 ? 0 : undefined),
      nowMs: 0,
      events: {
        onConnect: tell('connect'),
        onBatch: tell('batch'),
        onMessage: tell('message'),
        onDisconnect: (reason, detail) => this.story.push(`${reason} at ${this.#nowMs}: ${detail}`),
      },
    });
  }

  run(ms: number): this {
    for (; this.#nowMs < ms; this.#nowMs += 10) {
      this.connection.update(this.#nowMs);
      this.#outbox.flush();
    }
    return this;
  }
}

test('it asks each address of its own family ten times a second until the timeout, then gives up', () => {
  const client = new LonelyClient(mint(['192.0.2.1:1', '[2001:db8::1]:2', '192.0.2.3:3'])).run(20_000);
  expect(client.requestsTo).toEqual({ '192.0.2.1:1': 50, '192.0.2.3:3': 50 });
  expect(client.story).toEqual([expect.stringMatching(/^no-response at 10000: no answer from 192\.0\.2\.3:3/)]);
});

test('a token with no address of its family fails at once', () => {
  const { story } = new LonelyClient(mint(['[2001:db8::1]:2'])).run(100);
  expect(story).toEqual([expect.stringMatching(/^no-response at 0: .*no address of a family/)]);
});

test("it stops at the token's expiry", () => {
  const { story } = new LonelyClient(mint(['192.0.2.1:1'], { expireSeconds: 3, timeoutSeconds: -1 })).run(9000);
  expect(story).toEqual([expect.stringMatching(/^token-expired at 3000/)]);
});

test('a bad token is reported by the first update, not by the constructor', () => {
  const client = new LonelyClient(new Uint8Array(10));
  expect([client.story, client.connection.state]).toEqual([[], 'connecting']);
  expect(client.run(100).story).toEqual([expect.stringMatching(/^token-invalid at 0: .*this one has 10/)]);
  expect(client.connection.state).toBe('closed');
});

test('a reliable message is an error before the connection, and is ignored after it', () => {
  const client = new LonelyClient(mint(['192.0.2.1:1'])).run(10);
  expect(() => client.connection.sendReliable(new Uint8Array(1))).toThrow(/before onConnect/);
  client.connection.close();
  client.connection.sendReliable(new Uint8Array(1));
  expect([client.run(1000).story, client.requestsTo]).toEqual([['left at 10: '], { '192.0.2.1:1': 1 }]);
});
