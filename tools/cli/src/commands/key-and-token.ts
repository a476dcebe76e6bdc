// `fraynet key` and `fraynet token`: a private key, and a connect token that is sealed with one.
import { randomBytes } from 'node:crypto';
import { mintToken } from '@fraynet/transport';
import { createKeyFile, newKeyText, readKeyFile } from '../credentials.ts';
import { asUsage } from '../errors.ts';
import { writeResultFile } from '../files.ts';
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

export const token = defineCommand({
  name: 'token',
  summary: 'mint a connect token',
  details:
    'Prints, as base64, a netcode token that admits one connection. ' +
    'The key and the protocol id must be those of the gateways, which the client tries in order.',
  examples: ['--key-file game.key --account ann', '--key-file game.key --gateway 203.0.113.5:7777 --out ann.token'],
  settings: ['keyFile', 'protocolId', 'gateway', 'account', 'clientId', 'expireSeconds', 'out'],
  async run({ settings, terminal }) {
    const { protocolId, gateway: addresses, account, clientId, expireSeconds, out } = settings;
    const privateKey = await readKeyFile(settings.keyFile);
    const claims = { protocolId, addresses, account, clientId, expireSeconds };
    const nowUnixSeconds = Date.now() / 1000;
    const bytes = asUsage(() => mintToken({ ...claims, privateKey, nowUnixSeconds, random: randomBytes }));
    if (out === undefined) terminal.print(`${Buffer.from(bytes).toString('base64')}\n`);
    else await writeResultFile(out, bytes, 0o600);
  },
});
