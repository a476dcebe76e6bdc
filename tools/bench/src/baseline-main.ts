// A process of a baseline: its server, given a plan, or its clients, given the server's ports too.
import { raiseHeapHeadroom } from '@fraynet/telemetry/adapters';
import { tell, type BaselineModule, type BaselinePlan } from './baseline-link.ts';

const [plan, ports] = process.argv.slice(2).map((text): unknown => JSON.parse(text)) as [BaselinePlan, number[]?];
const isFloor = plan.name === 'floor';

// As Fraynet's own processes do.
raiseHeapHeadroom();
if (ports === undefined) {
  const server: Pick<BaselineModule, 'serve'> = await (isFloor
    ? import('./floor/server.ts')
    : import('./colyseus/server.ts'));
  await tell('listening', { ports: await server.serve(plan) });
} else {
  const clients: Pick<BaselineModule, 'play'> = await (isFloor
    ? import('./floor/clients.ts')
    : import('./colyseus/clients.ts'));
  await tell('done', { result: await clients.play(plan, ports) });
  process.exit(0);
}
