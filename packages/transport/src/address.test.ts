import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatAddress, formatIp, parseAddress, parseIp, sameAddress } from './address.ts';

test.each([
  ['127.0.0.1:7777', '127.0.0.1:7777'],
  ['0.0.0.0:0', '0.0.0.0:0'],
  ['[::1]:65535', '[::1]:65535'],
  ['[::]:1', '[::]:1'],
  ['[2001:0DB8:0:0:1:0:0:0]:1', '[2001:db8:0:0:1::]:1'],
  ['[1:0:2:3:4:5:6:7]:1', '[1:0:2:3:4:5:6:7]:1'],
  ['[::ffff:1.2.3.4]:1', '[::ffff:102:304]:1'],
  ['[fe80::1%eth0]:1', '[fe80::1]:1'],
])('%s is written back as %s', (text, written) => {
  expect(formatAddress(parseAddress(text))).toBe(written);
});

test.each([
  '',
  '1.2.3.4',
  'localhost:7777',
  '1.2.3.256:1',
  '1.2.3:1',
  '01.2.3.4:1',
  '1.2.3.4:65536',
  '::1:7777',
  '[1.2.3.4]:1',
  '[1::2::3]:1',
  '[1:2:3:4:5:6:7]:1',
  '[1:2:3:4::5:6:7:8]:1',
  '[12345::]:1',
  '[1.2.3.4::]:1',
])('%j is refused with an example', (text) => {
  expect(() => parseAddress(text)).toThrow(/is not an IP address and port; write 127\.0\.0\.1:7777/);
});

test('any IPv6 address survives being written and read', () => {
  const ips = fc.array(fc.constantFrom(0, 0, 0, 1, 0xab), { minLength: 16, maxLength: 16 });
  fc.assert(
    fc.property(ips, (bytes) => {
      const ip = { family: 6, ip: Uint8Array.from(bytes) } as const;
      expect(parseIp(formatIp(ip))).toEqual(ip);
    }),
    { seed: 1 },
  );
});

test('addresses differ by family, IP or port', () => {
  const others = ['1.2.3.4:5', '1.2.3.4:6', '1.2.3.5:5', '[102:304::]:5'].map(parseAddress);
  expect(others.map((other) => sameAddress(parseAddress('1.2.3.4:5'), other))).toEqual([true, false, false, false]);
});
