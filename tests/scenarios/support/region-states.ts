import { BusCodec, type RegionState } from '@fraynet/bus';
import type { VirtualBus } from '@fraynet/testing';

/** Shows `see` each state that a zone publishes from now on. */
export function onRegionState(
  { bus }: { readonly bus: VirtualBus },
  see: (subject: string, state: RegionState) => void,
): void {
  const codec = new BusCodec('test', { publish: () => undefined, drop: () => undefined });
  const publish = bus.publish.bind(bus);
  bus.publish = (from, subject, bytes) => {
    codec.receive(bytes, ({ regionState }) => regionState && see(subject, regionState));
    publish(from, subject, bytes);
  };
}
