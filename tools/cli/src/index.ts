// What tests and the manual's generator read. The program itself starts in main.ts.
export { COMMANDS } from './commands/all.ts';
export { canServeView } from './commands/dev.ts';
export { ACTION_ROWS } from './commands/ctl.ts';
export { Terminal } from './terminal.ts';
export { openReplays } from './replay/replay-folder.ts';
export { keyOf, SETTING_NAMES } from './settings/table.ts';
