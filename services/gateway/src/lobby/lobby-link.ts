import { SessionStream, type LooseParcel } from '@fraynet/bus';

/** A gateway's stream to one lobby. */
export class LobbyLink<Guest> {
  readonly number: number;
  readonly stream = new SessionStream();
  /** By connection. */
  readonly guests = new Map<number, Guest>();
  loose: LooseParcel[] = [];
  /** On the awake clock. */
  answeredMs: number;

  constructor(number: number, awakeMs: number) {
    this.number = number;
    this.answeredMs = awakeMs;
  }
}
