// Makes sure of the programs that tests need before they start, so that a machine without one gets one message.
import { JAEGER, provideNatsServer, provideProgram } from '@fraynet/programs';
import { provideChromium } from '@fraynet/programs/chromium';
import { errorMessage } from '@fraynet/telemetry';
import { createLog } from '@fraynet/telemetry/adapters';
import { COMPOSE, HELM, PROMTOOL } from './programs.ts';

try {
  const log = createLog({ name: 'setup' });
  await provideNatsServer({ log });
  for (const program of [JAEGER, COMPOSE, HELM, PROMTOOL]) await provideProgram(program, { log });
  await provideChromium({ log });
} catch (error) {
  console.error(`fraynet: ${errorMessage(error)}`);
  process.exitCode = 1;
}
