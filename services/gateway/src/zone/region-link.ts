import { InputRowsWriter, LinkRowsWriter, type OpenedStream, type Uplink } from '@fraynet/bus';

/** A gateway's stream to one region, with the connections whose players are there. */
export class RegionLink<Route extends { announce(): void }> {
  readonly region: number;
  readonly inputs = new InputRowsWriter();
  readonly links = new LinkRowsWriter();
  /** By connection. */
  readonly routes = new Map<number, Route>();
  /** The owner's epoch that the stream is with, or 0 until one is known. */
  epoch = 0;
  stream: OpenedStream;
  /** When the region last answered, and when the link last had a route, on the awake clock. */
  heardMs: number;
  usedMs: number;

  constructor(region: number, stream: OpenedStream, awakeMs: number) {
    this.region = region;
    this.stream = stream;
    this.heardMs = this.usedMs = awakeMs;
  }

  /** Starts both directions afresh. Each session then finds its connection again, and mends what was lost. */
  restart(stream: OpenedStream): void {
    this.stream = stream;
    for (const route of this.routes.values()) route.announce();
  }

  discardRows(): void {
    this.inputs.take();
    this.links.take();
  }

  /** It is valid until the next input. */
  nextUplink(): Uplink {
    const { region, epoch, stream } = this;
    const rows = { inputs: this.inputs.take(), links: this.links.take() };
    return { region, epoch, ...stream.nextFrame(), ...rows };
  }
}
