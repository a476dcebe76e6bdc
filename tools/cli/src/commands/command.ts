// What a command is: its help, the settings that it takes, and a `run` that is handed their values.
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
  /** The switches that were given. */
  readonly switches: ReadonlySet<string>;
  readonly terminal: Terminal;
  readonly lifetime: Lifetime;
  readonly log: Log;
  readonly logFor: (service: string) => Log;
  /** Sets the level of all of the command's logs. Undefined goes back to --log-level. */
  readonly setLogLevel: (level: LogLevel | undefined) => void;
}

interface CommandSpec<Name extends SettingName> {
  readonly name: string;
  readonly summary: string;
  readonly details: string;
  readonly examples: readonly string[];
  readonly argument?: readonly [syntax: string, help: string];
  /** Flags with no value, and so with no variable or key, each with its help. */
  readonly switches?: Readonly<Record<string, string>>;
  readonly settings: readonly Name[];
  /** Flags that it accepts even if it has no use for them, so that one command line serves every service. */
  readonly ignores?: readonly SettingName[];
  /** Throws to fail. */
  run(invocation: Invocation<Name>): Promise<void> | void;
}

/** Adds a command to the program. */
type CommandInstaller = (program: Command, terminal: Terminal) => void;

export function defineCommand<Name extends SettingName>(spec: CommandSpec<Name>): CommandInstaller {
  const names = [...spec.settings, 'logLevel' as const];
  const ignored = spec.ignores?.filter((name) => !new Set<SettingName>(names).has(name)) ?? [];
  return (program, terminal) => {
    const command = program.command(spec.name).summary(spec.summary).description(spec.details);
    if (spec.argument) command.argument(...spec.argument);
    for (const [name, help] of Object.entries(spec.switches ?? {})) command.option(`--${name}`, help);
    for (const name of names) command.addOption(optionOf(name));
    for (const name of ignored) command.addOption(optionOf(name).hideHelp());
    command.option('--config <FILE>', `a YAML or JSON file of settings (or ${CONFIG_VARIABLE})`);
    const examples = spec.examples.map((line) => `\n  fraynet ${spec.name} ${line}`);
    command.addHelpText('after', `\nExamples:${examples.join('')}`);

    command.action(async (): Promise<void> => {
      const resolved = await resolveSettings(names, command.opts<Flags>(), process.env);
      const isGiven = (name: string): boolean =>
        command.getOptionValue(new Option(`--${name}`).attributeName()) === true;
      const switches = new Set(Object.keys(spec.switches ?? {}).filter(isGiven));
      const logs = logsOf(resolved.settings.logLevel, terminal);
      const log = logs.logFor(spec.name);
      const lifetime = new Lifetime();
      try {
        const { args } = command;
        await spec.run({ ...resolved, ...logs, name: spec.name, args, switches, terminal, lifetime, log });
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
