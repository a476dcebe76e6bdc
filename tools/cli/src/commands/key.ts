import { createKeyFile, newKeyText } from '../key-file.ts';
import { defineCommand } from './command.ts';

export const key = defineCommand({
  name: 'key',
  summary: 'make a private key',
  details:
    'Makes the private key that gateways share with whatever mints tokens. ' +
    'The file can be read by its owner alone, and is never overwritten. With no file, the key is printed.',
  examples: ['game.key'],
  argument: ['[FILE]', 'where to write it; the same as --key-file'],
  settings: ['keyFile'],
  async run({ args, settings, terminal }) {
    const path = args.at(0) ?? settings.keyFile;
    if (path === undefined) {
      terminal.print(newKeyText());
      return;
    }
    await createKeyFile(path);
    terminal.write(`Wrote a new private key to ${path}. Keep it from players and out of version control.\n`);
  },
});
