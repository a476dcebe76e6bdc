import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { provideProgram, type Program } from '@fraynet/programs';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { expect } from 'vitest';

export const INFRA = join(packageRoot(), 'infra');

const execute = promisify(execFile);
const helps = new Map<string, Promise<string>>();

/** Runs a program in infra/, with none of the developer's own variables. Resolves to its output. */
export async function output(program: Program, args: string[], variables = {}): Promise<string> {
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, ...variables };
  return (await execute(await provideProgram(program), args, { cwd: INFRA, env })).stdout;
}

/** Expects that the built command has this subcommand, and that it uses each flag and each FRAYNET_ variable. */
export async function expectKnownSettings([command, ...args]: string[], variables: string[]): Promise<void> {
  const fraynet = join(packageRoot(), 'node_modules/.bin/fraynet');
  if (!helps.has(command))
    helps.set(
      command,
      execute(fraynet, [command, '--help']).then(({ stdout }) => stdout),
    );
  const help = await helps.get(command);
  expect(help).toContain(`Usage: fraynet ${command} `);
  const ours = variables.filter((name) => name.startsWith('FRAYNET_'));
  const flags = ours.map((name) => name.replace('FRAYNET_', '--').toLowerCase().replaceAll('_', '-'));
  for (const flag of [...flags, ...args.filter((word) => word.startsWith('--'))]) expect(help).toContain(`  ${flag} <`);
}
