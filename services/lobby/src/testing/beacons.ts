import { BusCodec, PRESENCE_SUBJECT, type GatewayBeacon } from '@fraynet/bus';

/** The beacon of an open and empty gateway at a port of loopback, with any changes. */
export function gatewayBeacon(port: number, changes: Partial<GatewayBeacon> = {}): Uint8Array {
  let message: Uint8Array = new Uint8Array();
  const codec = new BusCodec(`gateway-${port}`, {
    publish: (_subject, bytes) => (message = bytes),
    drop: () => undefined,
  });
  const beacon = { addresses: [`127.0.0.1:${port}`], connections: 0, maxConnections: 1000, isOpen: true, ...changes };
  codec.publish(PRESENCE_SUBJECT, { gatewayBeacon: beacon as GatewayBeacon });
  return message;
}
