import { InputCodec } from '@fraynet/replication';
import { isRecord, type EntityId, type GameLayout } from '@fraynet/schema';
import type { EntityHandle } from './entities.ts';
import { Seats } from './seats.ts';
import { Session, type SessionHost, type SessionStart } from './session.ts';
import type { TickState } from './tick-state.ts';

/** A region's sessions, in the order that they came. */
export class Sessions implements SessionHost {
  readonly layout: GameLayout;
  readonly time: TickState;
  readonly inputCodec: InputCodec;
  readonly seats: Seats;
  readonly byAccount = new Map<string, Session>();
  readonly byEntity = new Map<EntityId, Session>();
  /** What the game sees as `world.players`. */
  readonly players = new Set<object>();
  readonly ending = new Set<Session>();
  readonly unsaved = new Set<Session>();
  readonly waiting = new Set<Session>();
  readonly aiming = new Set<Session>();
  readonly changed = new Set<Session>();

  constructor(layout: GameLayout, time: TickState) {
    this.layout = layout;
    this.time = time;
    this.inputCodec = new InputCodec(layout);
    this.seats = new Seats(layout, this.inputCodec);
  }

  at(seat: number): Session {
    const session = this.byEntity.get(this.seats.entities[seat]);
    if (!session) throw new Error(`seat ${seat} is free`);
    return session;
  }

  has(session: Session): boolean {
    return this.byEntity.get(session.entity.id) === session;
  }

  ofPlayer(player: unknown): Session | undefined {
    const session = isRecord(player) ? this.byAccount.get(String(player.account)) : undefined;
    return session?.player === player ? session : undefined;
  }

  /** An operator who deletes a record can leave its account with two sessions. If they meet, the earlier stay ends. */
  add(start: SessionStart, entity: EntityHandle): Session {
    const session = new Session(this, start, entity);
    const rival = this.byAccount.get(start.login.account);
    const [loser, winner] = rival && rival.file.stay > session.file.stay ? [session, rival] : [rival, session];
    loser?.end({ reason: 'replaced', detail: 'the account logged in again' });
    this.byAccount.set(start.login.account, winner);
    this.byEntity.set(entity.id, session);
    this.players.add(session.player);
    this.changed.add(session);
    return session;
  }

  remove(session: Session): void {
    if (this.has(session)) session.vacate();
    if (this.byAccount.get(session.login.account) === session) this.byAccount.delete(session.login.account);
    this.byEntity.delete(session.entity.id);
    this.players.delete(session.player);
    for (const set of [this.ending, this.unsaved, this.waiting, this.aiming, this.changed]) set.delete(session);
  }
}
