// The `fraynet` program. A new command is a file in commands/ and a line in commands/all.ts. A new flag is a row in
// settings/table.ts.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorMessage } from '@fraynet/telemetry';
import { packageRoot, raiseHeapHeadroom } from '@fraynet/telemetry/adapters';
import { Command, CommanderError } from 'commander';
import { COMMANDS } from './commands/all.ts';
import { UsageError } from './errors.ts';
import { supervised, tellParent } from './process/child.ts';
import { exitProcess } from './process/lifetime.ts';
import { Terminal } from './terminal.ts';

const EXIT = { success: 0, failure: 1, usage: 2 } as const;

const FOOTER = `
A flag beats its variable (--http-port is FRAYNET_HTTP_PORT), which beats --config FILE.
Exit codes: 0 success, 1 failure or a missed threshold, 2 wrong usage.`;

async function main(): Promise<number> {
  const manifest = readFileSync(join(packageRoot(), 'package.json'), 'utf8');
  const { version, description } = JSON.parse(manifest) as { version: string; description: string };
  const program = new Command('fraynet').description(description).version(version).exitOverride();
  program.addHelpText('afterAll', FOOTER).configureOutput({
    outputError: (text, write) => write(text.replace(/^error:/, 'fraynet:').replace('\n(', ' (')),
  });
  const terminal = new Terminal(process.stdout, process.stderr);
  for (const install of COMMANDS) install(program, terminal);

  try {
    await program.parseAsync();
    return EXIT.success;
  } catch (error) {
    // Commander has written its own message, or the help.
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.success : EXIT.usage;
    if (supervised) await tellParent({ failure: errorMessage(error) });
    else terminal.warn(`fraynet: ${errorMessage(error)}`);
    return error instanceof UsageError ? EXIT.usage : EXIT.failure;
  }
}

const streams = [process.stdout, process.stderr];
// A reader that has gone, such as `head` or a killed parent, must not cut an orderly stop short.
for (const stream of streams) stream.on('error', () => undefined);

raiseHeapHeadroom();
const code = await main();
await Promise.all(streams.map((stream) => new Promise((resolve) => stream.write('', resolve))));
// A game's module may have left timers or sockets open.
await exitProcess(code);
