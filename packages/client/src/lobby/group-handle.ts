import type { GroupLayout, GroupView, Member } from '@fraynet/rooms';
import { Random } from '@fraynet/schema';
import { Callbacks } from '../callbacks.ts';
import type { LobbyLine } from './lobby-line.ts';
import { ValueHandle } from './value-handle.ts';

/** A party or a room, as a game sees it. */
export class GroupHandle<View extends GroupView = GroupView> {
  readonly id: string;
  readonly values: Readonly<Record<string, ValueHandle>>;
  protected view: View;
  protected readonly line: LobbyLine;
  readonly #callbacks: Callbacks;
  #clockMs = 0;
  #isAccepting = false;

  constructor(view: View, layout: GroupLayout, line: LobbyLine) {
    const { id: group, openedMs } = view;
    const callbacks = (this.#callbacks = new Callbacks(line.onError));
    this.id = group;
    this.view = view;
    this.line = line;
    this.values = Object.fromEntries(
      Array.from(layout.values, ([name, value]) => [
        name,
        new ValueHandle(value, { group, name, openedMs, callbacks }, line),
      ]),
    );
  }

  get members(): readonly Member[] {
    return this.view.members;
  }

  get slot(): number {
    return this.members.find(({ account }) => account === this.line.account)?.slot ?? -1;
  }

  get hostSlot(): number {
    return this.view.host;
  }

  get isHost(): boolean {
    return this.slot === this.hostSlot;
  }

  get clockMs(): number {
    return (this.#clockMs = Math.max(this.#clockMs, this.line.clusterMs - this.view.openedMs));
  }

  randomAt(atMs: number): () => number {
    const random = new Random(
      (Math.floor(atMs) % 2 ** 21) * 2 ** 32 + ((this.view.seed + Math.floor(atMs / 2 ** 21)) >>> 0),
    );
    return () => random.next();
  }

  say(text: string): Promise<void> {
    return this.line.request({ do: 'say', group: this.id, text });
  }

  leave(): Promise<void> {
    this.flush(true);
    return this.line.request({ do: 'leave', group: this.id });
  }

  take(view: View): void {
    this.view = view;
  }

  /** Call after each update, and a few times a tick. */
  poll(): void {
    this.flush(false);
    if (this.view.isHostOffered && this.isHost && !this.#isAccepting) {
      this.#isAccepting = true;
      this.line.attempt({ do: 'acceptHost', group: this.id }, () => (this.#isAccepting = false));
    }
    this.notify();
  }

  /** The player is no longer in it. What it had yet to send is sent, to be refused, so that its promises settle. */
  close(): void {
    this.flush(true);
  }

  /** Runs the listeners of the changes that have come. */
  notify(): void {
    this.#callbacks.run();
  }

  flushReliable(): void {
    for (const value of Object.values(this.values)) value.flushReliable();
  }

  flush(isForced: boolean): void {
    for (const value of Object.values(this.values)) value.flush(isForced);
  }
}

export class PartyHandle extends GroupHandle {
  sitOut(sitsOut: boolean): Promise<void> {
    return this.line.request({ do: 'sitOut', group: this.id, sitsOut });
  }

  remove(account: string): Promise<void> {
    return this.line.request({ do: 'remove', account });
  }
}
