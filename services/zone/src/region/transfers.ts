import { fromJson, toJson, type Named } from '@fraynet/schema';
import type { EntityHandle } from './entities.ts';
import type { Counterpart, Receipt, SentTransfer } from './ledger.ts';
import type { RegionParts } from './region-parts.ts';
import type { Session } from './session.ts';

const MAX_SENT = 16;
/** Past this, offers wait until senders have read their receipts. */
const MAX_RECEIPTS = 4096;
const MAX_DATA_CHARACTERS = 16 * 1024;

/** The game's side of transfers between players; see ledger.ts. */
export class Transfers {
  readonly #parts: RegionParts;

  constructor(parts: RegionParts) {
    this.#parts = parts;
  }

  /** Returns the transfer's id. One that cannot be sent is refused at the end of the tick, so the game can refund it. */
  send({ name, payload }: Named, from: Session, to: EntityHandle, given: unknown): number {
    const { sessions, ghosts } = this.#parts.state;
    const data = toJson(payload.load(payload.store(given)));
    const recipient =
      to.id === from.entity.id ? undefined : (sessions.byEntity.get(to.id)?.stay ?? ghosts.stayOf(to.id));
    const { nextId: id, sent, received } = from.ledger;
    const transfer = { id, name, account: recipient?.account ?? '', stay: recipient?.stay ?? 0, data };
    from.ledger = { nextId: id + 1, sent: [...sent, transfer], received };
    from.wantSave();
    if (!recipient || sent.length >= MAX_SENT || JSON.stringify(data).length > MAX_DATA_CHARACTERS)
      this.#parts.effects.later(() => this.#settle(from, transfer, false));
    return id;
  }

  /** Acts on what the store holds of another player. */
  reconcile(session: Session, other: Counterpart): void {
    const own = session.stay;
    const offers = other.ledger.sent.filter(({ account }) => account === own.account);
    const isNeeded = ({ account, id }: Receipt): boolean =>
      account !== other.account || offers.some((offer) => offer.id === id);
    if (!session.ledger.received.every(isNeeded))
      session.ledger = { ...session.ledger, received: session.ledger.received.filter(isNeeded) };
    for (const offer of offers) if (offer.stay === own.stay) this.#receive(session, other.account, offer);

    for (const transfer of session.ledger.sent) {
      if (transfer.account !== other.account) continue;
      const receipt = other.ledger.received.find(({ account, id }) => account === own.account && id === transfer.id);
      const hasLeft = other.stay > transfer.stay || (other.stay === transfer.stay && !other.isOnline);
      if (receipt || hasLeft) this.#settle(session, transfer, receipt?.accepted ?? false);
    }
  }

  #receive(session: Session, account: string, offer: SentTransfer): void {
    const { received } = session.ledger;
    if (!this.#isDeclared(offer)) return;
    if (received.length >= MAX_RECEIPTS || received.some((had) => had.account === account && had.id === offer.id))
      return;
    const { handlers, world } = this.#parts;
    const answer = this.#call('receive', session, offer, (data) =>
      handlers.transfers[offer.name].receive(world, session.player, data),
    );
    const receipt = { account, id: offer.id, accepted: answer === true };
    session.ledger = { ...session.ledger, received: [...received, receipt] };
    session.wantSave();
  }

  #settle(session: Session, transfer: SentTransfer, accepted: boolean): void {
    const { handlers, world, counters } = this.#parts;
    const { sent } = session.ledger;
    if (!sent.includes(transfer) || !session.entity.alive || !this.#isDeclared(transfer)) return;
    session.ledger = { ...session.ledger, sent: sent.filter((other) => other !== transfer) };
    this.#call('done', session, transfer, (data) =>
      handlers.transfers[transfer.name].done(world, session.player, accepted, data),
    );
    session.held.settle(transfer.id, accepted, session.wantSave());
    counters.add(accepted ? 'transfers_accepted' : 'transfers_refused');
  }

  /** One that this version of the game lacks waits in the ledger for a version that has it. */
  #isDeclared({ name }: SentTransfer): boolean {
    const isDeclared = this.#parts.state.layout.transfers.find(name) !== undefined;
    if (!isDeclared) this.#parts.counters.add('transfers_undeclared');
    return isDeclared;
  }

  #call(handler: string, session: Session, { name, data }: SentTransfer, call: (data: unknown) => unknown): unknown {
    const { state, faults } = this.#parts;
    const declared = state.layout.transfers.named(name);
    const value = fromJson(declared.payload.field, data, (path) => state.onLoss(`transfers.${name}${path}`));
    let result: unknown;
    faults.guard(`transfers.${name}.${handler}`, session.context, () => (result = call(value)));
    return result;
  }
}
