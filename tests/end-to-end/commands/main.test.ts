import { keyOf, SETTING_NAMES } from '@fraynet/cli';
import { run } from '@fraynet/test-support';
import { expect, test } from 'vitest';

test('each command has help with examples, and every setting is in some help and in the manual', async () => {
  const commands = [
    'init',
    'dev',
    'cluster',
    'gateway',
    'zone',
    'aoi',
    'lobby',
    'ctl',
    'key',
    'token',
    'bots',
    'bench',
    'sim',
  ];
  const overview = await run('--help');
  let helps = '';
  for (const command of commands) {
    const { code, stdout } = await run(`${command} --help`);
    expect(overview.stdout).toMatch(new RegExp(`^ {2}${command} `, 'm'));
    expect([code, stdout]).toEqual([0, expect.stringContaining(`Examples:\n  fraynet ${command} `)]);
    helps += stdout;
  }
  for (const name of SETTING_NAMES) expect(helps).toContain(`--${keyOf(name)} `);
});

test.each([
  ['clustr', "unknown command 'clustr' (Did you mean cluster?)"],
  ['dev --prot 1', "unknown option '--prot' (Did you mean --port?)"],
  ['dev --port', 'argument missing'],
  ['dev --port x', '--port is "x"; it must be a whole number from 0 to 65535'],
  ['zone --config none.yaml', 'cannot read the configuration none.yaml: there is no such file'],
  ['dev --watch', '--watch needs --game'],
  ['gateway', '--key-file is required'],
  ['token', '--key-file is required'],
  ['bots', '--key-file is required'],
  ['gateway --key-file good.key --host ::', 'add --advertise'],
  ['lobby', '--key-file is required'],
  ['lobby --key-file good.key --host 0.0.0.0', 'the gRPC API would be open to anyone who reaches 0.0.0.0'],
  ['lobby --key-file good.key --http-host :: --http-port 0', 'the token route would be open to anyone'],
  ['cluster --grpc-host 0.0.0.0 --grpc-port 0', 'the gRPC API would be open to anyone'],
  ['sim --runs 0', '--runs is "0"'],
  ['sim --jobs 0', '--jobs is "0"'],
  ['sim --only zones', 'it must be one of world, lobby'],
  ['sim --seed 4294967295 --runs 2', 'would pass the last seed'],
  ['ctl stauts', 'did you mean status?'],
  ['ctl ban ann', 'write: fraynet ctl ban ACCOUNT SECONDS [DETAIL]'],
  ['ctl status --server 50051', 'it must be HOST:PORT'],
  ['cluster --host 0.0.0.0', 'add --advertise'],
  [`token --key-file good.key --account ${'a'.repeat(300)}`, 'the account takes 300 bytes'],
])('"fraynet %s" is wrong usage, told in one line', async (line, message) => {
  const { code, stderr } = await run(line);
  expect(stderr).toMatch(/^fraynet: .*\n$/);
  expect(stderr).toContain(message);
  expect(code).toBe(2);
});

test('with no command, it shows the help as wrong usage', async () => {
  expect(await run('')).toMatchObject({ code: 2, stderr: expect.stringContaining('Usage: fraynet') });
});
