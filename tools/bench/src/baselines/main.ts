// A process of a baseline: its server, given a plan, or its clients, given the server's ports too.
import { raiseHeapHeadroom } from '@fraynet/telemetry/adapters';
import { tell, type BaselinePlan } from './baseline.ts';

const [plan, ports] = process.argv.slice(2).map((text): unknown => JSON.parse(text)) as [BaselinePlan, number[]?];
const isFloor = plan.name === 'floor';

// Fraynet's own processes do the same.
raiseHeapHeadroom();
if (ports === undefined) {
  // A server resolves to its ports on loopback, and serves until its process is killed.
  const { serve } = await (isFloor ? import('./floor-server.ts') : import('./colyseus/server.ts'));
  await tell('listening', { ports: await serve(plan) });
} else {
  const { play } = await (isFloor ? import('./floor-clients.ts') : import('./colyseus/clients.ts'));
  await tell('done', { result: await play(plan, ports) });
  process.exit(0);
}
