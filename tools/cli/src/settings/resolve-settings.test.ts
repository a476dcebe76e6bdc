import { homedir } from 'node:os';
import { join } from 'node:path';
import { folderWith } from '@fraynet/test-support';
import { formatAddress, formatIp } from '@fraynet/transport';
import { expect, test } from 'vitest';
import { UsageError } from '../errors.ts';
import { resolveSettings, type Flags } from './resolve-settings.ts';
import { SETTING_NAMES, type Settings } from './table.ts';

async function settingsOf(flags: Flags, env: NodeJS.ProcessEnv = {}): Promise<Settings> {
  return (await resolveSettings(SETTING_NAMES, flags, env)).settings;
}

const configFile = (contents: string | Uint8Array): string => join(folderWith({ config: contents }), 'config');

test('a flag beats its variable, which beats the file, which beats the default', async () => {
  const config = configFile('port: 1\nhttp-port: 1\nbudget-kbit: 100\ncount: 1');
  const env = { FRAYNET_CONFIG: config, FRAYNET_PORT: '2', FRAYNET_HTTP_PORT: '2', FRAYNET_COUNT: '' };
  expect(await settingsOf({ port: '3' }, env)).toMatchObject({
    port: 3,
    httpPort: 2,
    budgetKbit: 100,
    count: 1,
    seed: 1,
  });
});

test("paths in a file are relative to the file's folder", async () => {
  const config = configFile('key-file: keys/é.key');
  expect((await settingsOf({ config })).keyFile).toBe(join(config, '../keys/é.key'));
});

test('a path in a file may start at the home folder', async () => {
  const config = configFile('data: ~/world\nkey-file: ~old.key');
  expect(await settingsOf({ config })).toMatchObject({
    data: join(homedir(), 'world'),
    keyFile: join(config, '../~old.key'),
  });
});

test.each<[string | Uint8Array, string]>([
  ['{ "account": "a // b /* c */ \\" // d" } // e', 'a // b /* c */ " // d'],
  ['account: a // b', 'a // b'],
  ['account: "a # b" # c', 'a # b'],
  ['account: |\n  # a\n', '# a'],
  [Buffer.concat([Buffer.from('account: été # it'), Buffer.of(0x92), Buffer.from('s\n#\0')]), 'été'],
  [Buffer.concat([Buffer.from('{ "account": "été" } // it'), Buffer.of(0x92)]), 'été'],
])('text is kept as it was typed (%#)', async (contents, account) => {
  expect((await settingsOf({ config: configFile(contents) })).account).toBe(account);
});

const YAML = 'protocol-id: 18446744073709551615\nport: 9\naccount: René\ngateway: 10.0.0.1:1,[::1]:2\n';
const JSON_TEXT = `{\n\t"protocolId": 18446744073709551615,\n\t"port": 9,\n\t"account": "Ren\\u00e9",\n\t"out": null,
\t"gateway": ["10.0.0.1:1", "[::1]:2"]\n}`;

test.each<[string, string | Uint8Array]>([
  ['YAML', YAML],
  ['JSON', JSON_TEXT],
  ['a BOM and CRLF', `\ufeff${YAML.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${JSON_TEXT}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${YAML}`, 'utf16le').swap16()],
  ['no-break spaces', YAML.replaceAll(': ', ':\u00a0')],
  ['JSON with comments', `// "mine\n${JSON_TEXT.replace('9,', '9, // was 8').replace('null', '/* none\n*/ null')}`],
  ['quoted numbers', YAML.replace(/: (\d+)\n/g, ': "$1"\n')],
  ['upper-case hex', YAML.replace('18446744073709551615', '0XFFFFFFFFFFFFFFFF')],
  ['other spellings and empty keys', `${YAML.replace('protocol-id', 'PROTOCOL_ID')}out:\n# a comment`],
])('reads a file in %s, with every digit', async (_, contents) => {
  const settings = await settingsOf({ config: configFile(contents) });
  expect(settings).toMatchObject({ protocolId: 2n ** 64n - 1n, port: 9, account: 'René' });
  expect(settings.gateway.map(formatAddress)).toEqual(['10.0.0.1:1', '[::1]:2']);
  expect(settings.out).toBeUndefined();
});

test.each<[string, Uint8Array, number]>([
  ['Windows-1252', Buffer.from(YAML, 'latin1'), 3],
  ['Windows-1251', Buffer.concat([Buffer.from('data: '), Buffer.of(0xec, 0xe8, 0xf0)]), 1],
  ['Windows-1252, after a # that is no comment', Buffer.from('port: 1\ndata: "a #é"', 'latin1'), 2],
  ['UTF-16 with no BOM', Buffer.from(YAML, 'utf16le'), 1],
  ['UTF-16 with no BOM, under a comment', Buffer.from(`# mine\n${YAML}`, 'utf16le'), 2],
])('refuses a value in %s, and says to save the file as UTF-8', async (_, contents, line) => {
  const resolving = settingsOf({ config: configFile(contents) });
  await expect(resolving).rejects.toThrow(`line ${line} is not UTF-8 text; save the file as UTF-8`);
  await expect(resolving).rejects.toBeInstanceOf(UsageError);
});

test.each([
  ['protocl-id: 1', 'unknown key "protocl-id"; did you mean protocol-id?'],
  ['prot: 1', 'did you mean port?'],
  ['budget: 1', 'did you mean budget-kbit?'],
  ['wallpaper: 1', 'the keys are the flags that --help lists'],
  ['httpPort: 1\nhttp-port: 2', 'sets http-port twice'],
  ['gateway:\n  port: 1', 'with nothing nested'],
  [' \n', 'is empty'],
  ['count: 1.000', 'is "1.000"; it must be written with no point'],
  ['port = 1', 'must hold settings by name'],
  ['port: seven', /port in .*config is "seven"; it must be a whole number from 0 to 65535/],
  ['nats: "nats://ann:hunter2@localhost', /^(?!.*hunter2).*is not valid YAML or JSON: .* line 1/s],
])('refuses a file with %j', async (contents, message) => {
  await expect(settingsOf({ config: configFile(contents) })).rejects.toThrow(message);
});

test.each<[Flags, string | RegExp]>([
  [{ port: '65536' }, '--port is "65536"'],
  [{ port: '' }, '--port is ""'],
  [{ protocolId: '18446744073709551616' }, 'below 2^64'],
  [{ protocolId: '1e19' }, 'below 2^64'],
  [{ loss: '5' }, 'a number from 0 to 1'],
  [{ seconds: '0' }, 'above 0'],
  [{ startAt: '2030-01-31T18:00' }, 'a time with its zone'],
  [{ startAt: '2030-02-30T18:00Z' }, 'a time with its zone'],
  [{ startAt: '1896112800000' }, 'or Unix seconds'],
  [{ expect: ' , ' }, 'some text'],
  [{ udp: 'fast' }, 'one of auto, native, dgram'],
  [{ host: 'example' }, 'an IP address'],
  [{ gateway: '127.0.0.1' }, 'an IP address and port'],
  [{ advertise: '0.0.0.0:7777' }, 'an address that a client can send to'],
  [{ gateway: '127.0.0.1:1,nowhere' }, '--gateway is "nowhere"; it must be an IP address and port'],
  [{ gateway: ',' }, '1 to 256 addresses'],
  [{ against: 'floor,roof' }, '--against is "roof"; it must be one of floor,'],
  [{ server: 'host:70000' }, 'it must be HOST:PORT'],
  [{ namespace: 'A B' }, '1 to 32 of a-z'],
  [{ adopt: 'abc' }, 'the 16 hex digits'],
  [{ traceEndpoint: 'ftp://ann:hunter2@localhost' }, /^--trace-endpoint must be a URL (?!.*hunter2)/],
  [{ nats: 'http://ann:hunter2@localhost' }, /^--nats must be URLs (?!.*hunter2)/],
])('refuses %j as wrong usage', async (flags, message) => {
  const resolving = settingsOf(flags);
  await expect(resolving).rejects.toThrow(message);
  await expect(resolving).rejects.toBeInstanceOf(UsageError);
});

test.each([
  '2030-01-31T18:00:00Z',
  '2030-01-31 19:00+01:00',
  '2030-01-31 19:00:00+0100',
  '2030-01-31t18:00z',
  '1896112800',
])('%s is a moment', async (startAt) => {
  expect((await settingsOf({ startAt })).startAt).toBe(Date.UTC(2030, 0, 31, 18));
});

test.each([
  'expect: [a < 1, b>2]',
  'expect: |\n  a < 1\n  b>2\n',
  'expect: a < 1; b>2,',
  'expect:\n\u00a0\u00a0-\u00a0a < 1\n  - b>2',
])('%j lists two thresholds', async (contents) => {
  expect((await settingsOf({ config: configFile(contents) })).expect).toEqual(['a < 1', 'b>2']);
});

test('a host may be IPv6, with or without brackets, or localhost', async () => {
  const hosts = await Promise.all(['::1', '[::1]', 'localhost'].map((host) => settingsOf({ host })));
  expect(hosts.map(({ host }) => formatIp(host))).toEqual(['::1', '::1', '127.0.0.1']);
});

test('a flag or a variable that could not be decoded is refused, and names no other folder', async () => {
  const data = Buffer.from('monde-été', 'latin1').toString();
  await expect(settingsOf({ data })).rejects.toThrow(/^--data .* save the file as UTF-8/);
  await expect(settingsOf({}, { FRAYNET_DATA: data })).rejects.toThrow(/^FRAYNET_DATA .* save the file as UTF-8/);
});

test.each(['forever', 'Infinity'])('%s is a time with no end', async (seconds) => {
  expect((await settingsOf({ seconds })).seconds).toBe(Infinity);
});
