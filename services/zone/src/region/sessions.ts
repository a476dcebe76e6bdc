import type { Join } from '@fraynet/proto';
import { InputCodec } from '@fraynet/replication';
import type { EntityId, GameLayout } from '@fraynet/schema';
import type { Entities, EntityHandle } from './entities.ts';
import { Session } from './session.ts';
import type { SnapshotReader, SnapshotWriter } from './snapshot-io.ts';
import type { TickState } from './tick-state.ts';

/** A region's sessions, in the order that they joined. */
export class Sessions {
  readonly inputCodec: InputCodec;
  readonly bySeat = new Map<number, Session>();
  readonly byAccount = new Map<string, Session>();
  readonly byEntity = new Map<EntityId, Session>();
  /** What the game sees as `world.players`. */
  readonly players = new Set<object>();
  readonly #layout: GameLayout;
  readonly #time: TickState;

  constructor(layout: GameLayout, time: TickState) {
    this.#time = time;
    this.#layout = layout;
    this.inputCodec = new InputCodec(layout);
  }

  add(seat: number, login: Join, entity: EntityHandle): Session {
    const session = new Session(this.#layout, this.inputCodec, this.#time, seat, login, entity);
    this.bySeat.set(seat, session);
    this.byAccount.set(login.account, session);
    this.byEntity.set(entity.id, session);
    this.players.add(session.player);
    return session;
  }

  remove(session: Session): void {
    this.bySeat.delete(session.seat);
    this.byAccount.delete(session.login.account);
    this.byEntity.delete(session.entity.id);
    this.players.delete(session.player);
  }

  save(out: SnapshotWriter): void {
    out.list(this.bySeat.values(), (session) => {
      out.varuint(session.seat);
      out.text(session.login.account);
      out.text(session.login.session);
      out.varuint(session.login.generation);
      out.blob(session.login.data);
      out.varuint(session.entity.id);
      session.save(out);
    });
  }

  load(input: SnapshotReader, entities: Entities): void {
    input.list(() => {
      const seat = input.varuint();
      const login = { account: input.text(), session: input.text(), generation: input.varuint(), data: input.blob() };
      this.add(seat, login, entities.loadReference(input)).load(input);
    });
  }
}
