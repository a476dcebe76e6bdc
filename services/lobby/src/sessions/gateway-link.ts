import { SessionStream, type LooseParcel } from '@fraynet/bus';

/** A lobby's stream to one gateway. */
export class GatewayLink<Session> {
  readonly gateway: string;
  readonly number: number;
  readonly stream = new SessionStream();
  /** By connection. */
  readonly sessions = new Map<number, Session>();
  loose: LooseParcel[] = [];
  heardSteadyMs = 0;

  constructor(gateway: string, number: number) {
    this.gateway = gateway;
    this.number = number;
  }
}
