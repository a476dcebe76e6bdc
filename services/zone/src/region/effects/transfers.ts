import { toJson, type Named } from '@fraynet/schema';
import { readMessage } from '../../patches/misfits.ts';
import type { EntityHandle } from '../entities/entities.ts';
import type { GameContext, Turn } from '../game/game-calls.ts';
import type { Session } from '../sessions/sessions.ts';
import { BacklogError } from '../tick-state.ts';
import type { Deliveries } from './deliveries.ts';
import { NOBODY, type Counterpart, type Receipt, type SentTransfer } from './ledger.ts';

const MAX_SENT = 16;
/** Past this, offers wait until senders have read their receipts. */
const MAX_RECEIPTS = 4096;
const MAX_DATA_CHARACTERS = 16 * 1024;
/** A refused transfer stays in its sender's record for as long as its `done` throws. This bounds them together. */
const MAX_STUCK_CHARACTERS = 64 * 1024;

type Parts = GameContext & { readonly deliveries: Pick<Deliveries, 'queue'> };

/** The game's side of transfers between players; see ledger.ts. */
export class Transfers {
  readonly #parts: Parts;
  /** Transfers that were refused at once, and whose `done` has yet to be called for the first time. */
  readonly #fresh = new WeakSet<SentTransfer>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Returns the transfer's id. One that cannot be sent is refused as the tick ends, so the game can refund it. */
  send({ name, payload }: Named, from: Session, to: EntityHandle, given: unknown): number {
    const { sessions, ghosts, version } = this.#parts.state;
    const data = toJson(payload.load(payload.store(given)));
    const { nextId: id, sent, received } = from.ledger;
    const fits = sent.length < MAX_SENT && JSON.stringify(data).length <= MAX_DATA_CHARACTERS;
    const mayOffer = fits && to.id !== from.entity.id;
    const recipient = mayOffer ? (sessions.byEntity.get(to.id)?.accountLogin ?? ghosts.loginOf(to.id)) : undefined;
    if (!recipient) this.#checkRoom(sent);
    const { account, loginEpoch } = recipient ?? NOBODY;
    const transfer = { id, name, account, stay: loginEpoch, data, migration: version.migration || undefined };
    from.ledger = { nextId: id + 1, sent: [...sent, transfer], received };
    from.wantSave();
    if (!recipient) {
      this.#fresh.add(transfer);
      this.#parts.deliveries.queue(() => this.#settle(from, transfer, false));
    }
    return id;
  }

  /** Takes steps 2 to 4 of ledger.ts for a player, given the stored record of another. */
  *reconcile(session: Session, other: Counterpart): Turn {
    const own = session.accountLogin;
    const offers = other.ledger.sent.filter(({ account }) => account === own.account);
    const isNeeded = ({ account, id }: Receipt): boolean =>
      account !== other.account || offers.some((offer) => offer.id === id);
    if (!session.ledger.received.every(isNeeded))
      session.ledger = { ...session.ledger, received: session.ledger.received.filter(isNeeded) };
    for (const offer of offers) if (offer.stay === own.loginEpoch) yield* this.#receive(session, other.account, offer);

    for (const transfer of session.ledger.sent) {
      if (transfer.account !== other.account) continue;
      const receipt = other.ledger.received.find(({ account, id }) => account === own.account && id === transfer.id);
      const hasLeft = other.loginEpoch > transfer.stay || (other.loginEpoch === transfer.stay && !other.isOnline);
      if (receipt || hasLeft) yield* this.#settle(session, transfer, receipt?.accepted ?? false);
    }
  }

  #checkRoom(sent: readonly SentTransfer[]): void {
    const stuck = sent.filter((transfer) => transfer.account === NOBODY.account && !this.#fresh.has(transfer));
    if (JSON.stringify(stuck).length > MAX_STUCK_CHARACTERS)
      throw new BacklogError(`${stuck.length} refused transfers of this player have yet to be refunded; see the log`);
  }

  *#receive(session: Session, account: string, offer: SentTransfer): Turn {
    const { received } = session.ledger;
    const data = this.#read(offer);
    if (!data) return;
    if (received.length >= MAX_RECEIPTS || received.some((had) => had.account === account && had.id === offer.id))
      return;
    const { handlers, world } = this.#parts;
    let answer: unknown;
    const hasRun = yield* this.#call('receive', session, offer, () => {
      return (answer = handlers.transfers[offer.name].receive(world, session.player, data));
    });
    const receipt = { account, id: offer.id, accepted: hasRun && answer === true };
    session.ledger = { ...session.ledger, received: [...received, receipt] };
    session.wantSave();
  }

  /** If `done` throws, the transfer stays in the ledger, and comes here again when the other's record is next read. */
  *#settle(session: Session, transfer: SentTransfer, accepted: boolean): Turn {
    const { handlers, world, counters } = this.#parts;
    const { sent } = session.ledger;
    this.#fresh.delete(transfer);
    const data = sent.includes(transfer) && session.entity.alive ? this.#read(transfer) : undefined;
    if (!data) return;
    const hasRun = yield* this.#call('done', session, transfer, () => {
      session.ledger = { ...session.ledger, sent: sent.filter((other) => other !== transfer) };
      return handlers.transfers[transfer.name].done(world, session.player, accepted, data);
    });
    if (!hasRun) return;
    session.held.settle(transfer.id, accepted, session.wantSave());
    counters.add(accepted ? 'transfers_accepted' : 'transfers_refused');
  }

  /** Undefined for one that this version of the game cannot read, which waits in the ledger for a version that can. */
  #read({ name, data, migration = 0 }: SentTransfer): unknown {
    const { state, counters } = this.#parts;
    const declared = migration === state.version.migration ? state.layout.transfers.find(name) : undefined;
    const read = declared && readMessage(declared.payload.field, data, `transfers.${name}`);
    if (read && !read.misfit) return read.data;
    counters.add('transfers_undeclared');
    return undefined;
  }

  /** Goods that do not fit where they are put must be refused, and not cut to fit. */
  #call(handler: string, session: Session, { name }: SentTransfer, call: () => unknown): Turn<boolean> {
    return this.#parts.calls.atomically(`transfers.${name}.${handler}`, session.context, call, 'throw-if-whole');
  }
}
