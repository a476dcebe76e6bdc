import { formatAddress, parseAddress } from '@fraynet/transport';
import { expect, test } from 'vitest';
import { localAddressFor } from './bot-network.ts';

test.each([
  ['127.0.0.2:7777', '127.0.0.1:0'],
  ['[::1]:7777', '[::1]:0'],
  ['203.0.113.5:7777', '0.0.0.0:0'],
  ['[2001:db8::1]:7777', '[::]:0'],
])('a bot of the gateway %s would bind %s', (gateway, local) => {
  expect(formatAddress(localAddressFor(parseAddress(gateway)))).toBe(local);
});
