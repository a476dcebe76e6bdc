import type { Log, LogLevel } from '@fraynet/telemetry';
import { createLog } from '@fraynet/telemetry/adapters';
import { Option, type Command } from 'commander';
import { Lifetime } from '../process/lifetime.ts';
import { CONFIG_VARIABLE, resolveSettings, type Flags, type Resolved } from '../settings/resolve-settings.ts';
import { keyOf, SETTINGS, type SettingName } from '../settings/table.ts';
import type { Terminal } from '../terminal.ts';

/** What a running command is given. */
export interface Invocation<Name extends SettingName> extends Resolved<Name> {
  readonly name: string;
  readonly args: readonly string[];
  /** Those that were given. */
  readonly switches: ReadonlySet<string>;
  readonly terminal: Terminal;
  readonly lifetime: Lifetime;
  readonly log: Log;
  readonly logFor: (service: string) => Log;
  /** For all of its logs. Undefined goes back to --log-level. */
  readonly setLogLevel: (level: LogLevel | undefined) => void;
}

export interface CommandSpec<Name extends SettingName> {
  readonly name: string;
  readonly summary: string;
  readonly details: string;
  readonly examples: readonly string[];
  readonly argument?: readonly [syntax: string, help: string];
  /** Flags with no value, and so with no variable or key, each with its help. */
  readonly switches?: Readonly<Record<string, string>>;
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
    for (const [name, help] of Object.entries(spec.switches ?? {})) command.option(`--${name}`, help);
    for (const name of names) command.addOption(optionOf(name));
    for (const name of spec.ignores ?? []) command.addOption(optionOf(name).hideHelp());
    command.option('--config <FILE>', `a YAML or JSON file of settings (or ${CONFIG_VARIABLE})`);
    command.addHelpText(
      'after',
      `\nExamples:\n${spec.examples.map((line) => `  fraynet ${spec.name} ${line}`).join('\n')}`,
    );

    command.action(async (): Promise<void> => {
      const resolved = await resolveSettings(names, command.opts<Flags>(), process.env);
      const switches = new Set(
        Object.keys(spec.switches ?? {}).filter(
          (name) => command.getOptionValue(new Option(`--${name}`).attributeName()) === true,
        ),
      );
      const logs = logsOf(resolved.settings.logLevel, terminal);
      const log = logs.logFor(spec.name);
      const lifetime = new Lifetime();
      try {
        await spec.run({
          ...resolved,
          ...logs,
          name: spec.name,
          args: command.args,
          switches,
          terminal,
          lifetime,
          log,
        });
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

function logsOf(startLevel: LogLevel, output: Terminal): Pick<Invocation<never>, 'logFor' | 'setLogLevel'> {
  const logs: { level: string }[] = [];
  let level = startLevel;
  return {
    logFor(name): Log {
      const log = createLog({ name, level, output });
      logs.push(log);
      return log;
    },
    setLogLevel(wanted = startLevel): void {
      level = wanted;
      for (const log of logs) log.level = level;
    },
  };
}

/** Commander is not told the default, which would then hide a variable and the file. */
function optionOf(name: SettingName): Option {
  const setting = SETTINGS[name];
  const help = setting.default === undefined ? setting.help : `${setting.help} (default: ${setting.default})`;
  const option = new Option(`--${keyOf(name)} <${setting.value}>`, help);
  if (setting.isRepeatable)
    option.argParser<string | undefined>((text, earlier) => (earlier === undefined ? text : `${earlier},${text}`));
  return option;
}
