export { COMMANDS } from './commands/all.ts';
export { canServeView } from './commands/dev.ts';
export { ACTION_ROWS } from './ctl/actions.ts';
export { Terminal } from './output/terminal.ts';
export { openReplays } from './replay/open-replays.ts';
export { keyOf, SETTINGS, variableOf, SETTING_NAMES } from './settings/table.ts';
