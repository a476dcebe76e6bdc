// A player's JSON can be larger than a message of the bus, so it travels in pieces. This is the zone's end of that.
import { createHash } from 'node:crypto';
import { ApiError } from '@fraynet/rpc';
import type { Log } from '@fraynet/telemetry';
import { LRUCache } from 'lru-cache';
import type { Service } from '../service.ts';
import type { Answer, Question } from './messages.ts';

/** The most that one player's JSON may take, as UTF-8. */
export const MAX_PLAYER_JSON_BYTES = 32 * 1024 * 1024;

/** Small, since every service hears each question, and a tick waits behind it. */
export const PIECE_BYTES = 64 * 1024;

/** For the JSON of exports and imports that are under way. Past either limit, the one that has waited longest fails. */
const HELD = { max: 64, maxSize: 2 * MAX_PLAYER_JSON_BYTES, ttl: 30_000, ttlAutopurge: true, updateAgeOnGet: true };

type Piece = Pick<Answer, 'totalBytes' | 'piece'>;

export function checkJsonSize(bytes: number): void {
  if (bytes > MAX_PLAYER_JSON_BYTES)
    throw new ApiError('invalid', `the player's JSON is over the limit of ${MAX_PLAYER_JSON_BYTES} bytes`);
}

/** The asker sends the next question of a copy only once the last is answered, and the agent drops repeats. */
export class PlayerCopies {
  readonly #service: Service;
  readonly #log: Log;
  /** By copy id. */
  readonly #held = new LRUCache<string, Buffer>({ ...HELD, sizeCalculation: (json) => json.length + 1 });

  constructor(service: Service, log: Log) {
    this.#service = service;
    this.#log = log;
  }

  /** Resolves to the first piece. */
  async export(question: Question): Promise<Piece> {
    if (!this.#service.exportPlayer) throw new Error('it cannot export a player');
    const json = Buffer.from(await this.#service.exportPlayer(question.account));
    checkJsonSize(json.length);
    this.#held.set(question.copyId, json);
    return this.download(question);
  }

  download({ copyId, offset }: Question): Piece {
    const json = this.#jsonOf(copyId);
    if (offset + PIECE_BYTES >= json.length) this.#held.delete(copyId);
    // Answers are remembered, and a view would keep all of the JSON with them.
    return { totalBytes: json.length, piece: new Uint8Array(json.subarray(offset, offset + PIECE_BYTES)) };
  }

  upload({ copyId, offset, totalBytes, piece }: Question): void {
    checkJsonSize(totalBytes);
    if (offset === 0) this.#held.set(copyId, Buffer.alloc(totalBytes));
    this.#jsonOf(copyId).set(piece, offset);
  }

  async import({ copyId, account }: Question): Promise<void> {
    const json = this.#jsonOf(copyId);
    this.#held.delete(copyId);
    if (!this.#service.importPlayer) throw new Error('it cannot import a player');
    await this.#service.importPlayer(account, json.toString());
    const sha256 = createHash('sha256').update(json).digest('hex');
    this.#log.info({ account, bytes: json.length, sha256 }, 'an operator imported a player');
  }

  #jsonOf(copyId: string): Buffer {
    const json = this.#held.get(copyId);
    if (!json) throw new ApiError('busy', 'too many players are being exported or imported; try again');
    return json;
  }
}
