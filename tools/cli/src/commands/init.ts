import { relative, resolve } from 'node:path';
import { scaffold } from '../init/scaffold.ts';
import { shellWords } from '../output/status-text.ts';
import { defineCommand } from './command.ts';

export const init = defineCommand({
  name: 'init',
  summary: 'write a small working game',
  details:
    'Writes a game with a server, a browser client, bots and tests, which depends on this copy of Fraynet. ' +
    'It adds to a package.json and a .gitignore that are there, and overwrites nothing.',
  examples: ['my-game', '.'],
  argument: ['[DIR]', 'the folder, which is made if need be (default: this one)'],
  settings: [],
  run({ args, terminal }) {
    const dir = resolve(args.at(0) ?? '.');
    scaffold(dir);
    const way = relative('.', dir);
    const steps = [...(way === '' ? [] : [`cd ${shellWords([way])}`]), 'npm install', 'npm start'];
    terminal.print(`Wrote a game to ${dir}. To play it, run:\n${steps.map((step) => `  ${step}\n`).join('')}`);
    return Promise.resolve();
  },
});
