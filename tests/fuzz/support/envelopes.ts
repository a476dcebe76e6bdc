import { BusCodec, type Body } from '@fraynet/bus';
import type { VirtualBus } from '@fraynet/testing';

/** Gives what to publish in place of a message. `body` is a copy, which may be changed. */
export type Tamper = (body: Body, encode: () => Uint8Array) => Uint8Array[];

/** Passes each message that is published through `tamper`, until the returned function is called. */
export function tamperWithBus(bus: VirtualBus, tamper: Tamper): () => void {
  const publish = bus.publish.bind(bus);
  bus.publish = (from, subject, bytes) => {
    let encoded = bytes;
    const codec = new BusCodec(from.id, {
      publish: (_subject, written) => (encoded = written),
      drop(reason) {
        throw new Error(`${from.id} published a message that is dropped as ${reason}`);
      },
    });
    codec.receive(new Uint8Array(bytes), (envelope) => {
      const body = { ...envelope };
      const encode = (): Uint8Array => (codec.publish(subject, body), encoded);
      for (const changed of tamper(body, encode)) publish(from, subject, changed);
    });
  };
  return () => (bus.publish = publish);
}
