// Makes sure of nats-server before the tests start, so that a machine without one gets one message.
import { createLog, errorMessage, provideNatsServer } from '@fraynet/platform';

try {
  await provideNatsServer({ log: createLog({ name: 'setup' }) });
} catch (error) {
  console.error(`fraynet: ${errorMessage(error)}`);
  process.exitCode = 1;
}
