import { SECRET_VARIABLE } from '../security/api-access.ts';
import { CONFIG_VARIABLE } from './resolve-settings.ts';
import { SETTING_NAMES, variableOf } from './table.ts';

/** This process's variables, less those that would point a command at the developer's own cluster or collector. */
export function envWithoutSettings(): NodeJS.ProcessEnv {
  const collectors = Object.keys(process.env).filter((name) => name.startsWith('OTEL_'));
  const names = [CONFIG_VARIABLE, SECRET_VARIABLE, ...SETTING_NAMES.map(variableOf), ...collectors];
  return { ...process.env, ...Object.fromEntries(names.map((name) => [name, undefined])) };
}
