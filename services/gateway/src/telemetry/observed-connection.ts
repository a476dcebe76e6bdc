import type { Link } from '@fraynet/transport';
import type { Downstream } from '../connections/downstream.ts';
import type { Throttle } from '../connections/throttle.ts';
import type { View } from '../views/view.ts';
import type { Route } from '../zone/route.ts';
import type { UplinkProbe } from './uplink-probe.ts';

/** What metrics and traces read of a connection, and the two fields that they keep on it. */
export interface ObservedConnection {
  readonly id: number;
  readonly link: Link;
  readonly downstream: Downstream;
  readonly throttle: Throttle;
  readonly view: View;
  readonly route: Route;
  readonly closed: boolean;
  traces: number;
  probe: UplinkProbe | undefined;
}
