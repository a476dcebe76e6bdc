import { createLog, type Log } from '@fraynet/platform';
import { Option, type Command } from 'commander';
import type { Terminal } from '../output/terminal.ts';
import { Lifetime } from '../serve/lifetime.ts';
import { CONFIG_VARIABLE, resolveSettings, type Flags, type Resolved } from '../settings/resolve-settings.ts';
import { keyOf, SETTINGS, type SettingName } from '../settings/table.ts';

/** What a running command is given. */
export interface Invocation<Name extends SettingName> extends Resolved<Name> {
  readonly name: string;
  readonly args: readonly string[];
  readonly terminal: Terminal;
  readonly lifetime: Lifetime;
  readonly log: Log;
  readonly logFor: (service: string) => Log;
}

export interface CommandSpec<Name extends SettingName> {
  readonly name: string;
  readonly summary: string;
  readonly details: string;
  readonly examples: readonly string[];
  readonly argument?: readonly [syntax: string, help: string];
  readonly settings: readonly Name[];
  /** Flags that it accepts and does not use, so that one command line serves every service. */
  readonly ignores?: readonly SettingName[];
  /** Throws to fail. */
  run(invocation: Invocation<Name>): Promise<void>;
}

/** Adds a command to the program. */
export type CommandInstaller = (program: Command, terminal: Terminal) => void;

export function defineCommand<Name extends SettingName>(spec: CommandSpec<Name>): CommandInstaller {
  const names = [...spec.settings, 'logLevel' as const];
  return (program, terminal) => {
    const command = program.command(spec.name).summary(spec.summary).description(spec.details);
    if (spec.argument) command.argument(...spec.argument);
    for (const name of names) command.addOption(optionOf(name));
    for (const name of spec.ignores ?? []) command.addOption(optionOf(name).hideHelp());
    command.option('--config <FILE>', `a YAML or JSON file of settings (or ${CONFIG_VARIABLE})`);
    command.addHelpText(
      'after',
      `\nExamples:\n${spec.examples.map((line) => `  fraynet ${spec.name} ${line}`).join('\n')}`,
    );

    command.action(async (): Promise<void> => {
      const resolved = await resolveSettings(names, command.opts<Flags>(), process.env);
      const logFor = (name: string): Log => createLog({ name, level: resolved.settings.logLevel, output: terminal });
      const log = logFor(spec.name);
      const lifetime = new Lifetime();
      try {
        await spec.run({ ...resolved, name: spec.name, args: command.args, terminal, lifetime, log, logFor });
      } catch (err) {
        log.debug({ err }, 'the command failed');
        throw err;
      } finally {
        terminal.endProgress();
        await lifetime.end();
      }
    });
  };
}

/** Commander is not told the default, which would then hide a variable and the file. */
function optionOf(name: SettingName): Option {
  const setting = SETTINGS[name];
  const help = setting.default === undefined ? setting.help : `${setting.help} (default: ${setting.default})`;
  return new Option(`--${keyOf(name)} <${setting.value}>`, help);
}
