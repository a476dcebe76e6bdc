import type { ClientCore } from '@fraynet/client';
import { BatchReader, type BatchVisitor, type EntityUpdate } from '@fraynet/replication';
import { layoutOf } from '@fraynet/schema';
import { game } from './game.ts';
import { GUILD_HEIGHT_M, isHidden } from './secrets.ts';

/**
 * Decodes every batch that reaches one trader. A client passes over the members of a bare page that it does not hold, so
 * its view alone would not show that such a page has a thief who is hidden.
 */
export class BatchWatch {
  /** How many thieves it has rightly found on bare pages, and how many of those only the guild may see. */
  pagedThieves = 0;
  pagedGuildThieves = 0;
  readonly #isInGuild: boolean;
  readonly #report: (what: string) => void;
  readonly #reader = new BatchReader(layoutOf(game));
  readonly #visitor: BatchVisitor = {
    entityUpdate: (update) => this.#check(update),
    own: () => undefined,
    despawn: () => undefined,
    demote: () => undefined,
    event: () => undefined,
    entityAt: () => undefined,
  };

  constructor(isInGuild: boolean, report: (what: string) => void) {
    this.#isInGuild = isInGuild;
    this.#report = report;
  }

  /** Reads each of the client's batches before the client does. */
  watch(core: ClientCore): void {
    const onBatch = core.onBatch.bind(core);
    core.onBatch = (bytes, start, end, overflow, nowMs) => {
      this.#reader.open(bytes, start, end, 0);
      while (this.#reader.next(this.#visitor));
      onBatch(bytes, start, end, overflow, nowMs);
    };
  }

  #check({ kind, lanes, isBare }: Readonly<EntityUpdate>): void {
    if (kind.name !== 'thief') return;
    const heightM = kind.axes[1].toValue(lanes[1]);
    if (isHidden(kind.name, heightM, this.#isInGuild)) {
      this.#report(`a hidden thief's position${isBare ? ' on a bare page' : ''}`);
    } else if (isBare) {
      this.pagedThieves++;
      this.pagedGuildThieves += Number(heightM === GUILD_HEIGHT_M);
    }
  }
}
