// A parser turns a setting's text into its value. It throws the rest of a sentence that starts with the setting's name.
import { checkNamespace } from '@fraynet/bus';
import { parseNatsUrls } from '@fraynet/bus/adapters';
import { parseAddress, parseIp, type Address, type Ip } from '@fraynet/transport';

export type Parser<T> = (text: string) => T;

const MAX_ADDRESSES = 256;

function refuse(text: string, wanted: string): never {
  throw new Error(`is ${JSON.stringify(text)}; it must be ${wanted}`);
}

/** `Number` alone would take an empty text for 0. */
function numberOf(text: string): number {
  return text === '' ? NaN : Number(text);
}

export function text(value: string): string {
  return value === '' ? refuse(value, 'some text') : value;
}

/** A parser of its own, so that a configuration file can tell which of its values are relative to it. */
export function path(value: string): string {
  return value === '' ? refuse(value, 'a path') : value;
}

export function whole(min: number, max: number): Parser<number> {
  return (value) => {
    if (/^[1-9]\d{0,2}\.000$/.test(value)) refuse(value, 'written with no point, which may or may not mean thousands');
    const number = numberOf(value);
    const fits = Number.isInteger(number) && number >= min && number <= max;
    return fits ? number : refuse(value, `a whole number from ${min} to ${max}`);
  };
}

export function decimal(min: number, max: number): Parser<number> {
  return (value) => {
    const number = numberOf(value);
    return number >= min && number <= max ? number : refuse(value, `a number from ${min} to ${max}`);
  };
}

export function duration(value: string): number {
  const seconds = value === 'forever' ? Infinity : numberOf(value);
  return seconds > 0 ? seconds : refuse(value, 'a number of seconds above 0, or "forever"');
}

/** A moment, as Unix milliseconds. A time with no zone could mean another moment on each machine. */
export function moment(value: string): number {
  if (/^\d{9,10}(\.\d+)?$/.test(value)) return 1000 * Number(value);
  const day = /^(\d{4}-\d\d-\d\d)[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/i.exec(value)?.[1];
  // Date would take the 30th of February for a day in March.
  if (day !== undefined && Date.parse(value) >= 0 && new Date(day).toISOString().startsWith(day))
    return Date.parse(value);
  return refuse(value, 'a time with its zone, such as 2030-01-31T18:00:00Z, or Unix seconds');
}

/** Items that may have spaces in them. */
export function phrases(value: string): string[] {
  const list = value.split(/[,;\n]/).map((item) => item.trim());
  return list.some((item) => item !== '') ? list.filter((item) => item !== '') : refuse(value, 'some text');
}

export function uint64(value: string): bigint {
  const fits = /^(\d+|0x[0-9a-f]+)$/i.test(value) && BigInt(value) < 2n ** 64n;
  return fits ? BigInt(value) : refuse(value, 'a whole number below 2^64, in decimal or as 0x and hex digits');
}

export function oneOf<const T extends string>(choices: readonly T[]): Parser<T> {
  return (value) =>
    choices.find((choice) => choice === value.toLowerCase()) ?? refuse(value, `one of ${choices.join(', ')}`);
}

/** A list of some of the choices, each once. */
export function someOf<const T extends string>(choices: readonly T[]): Parser<T[]> {
  return (value) => [...new Set((items(value).length > 0 ? items(value) : [value]).map(oneOf(choices)))];
}

export function ip(value: string): Ip {
  try {
    return parseIp(withoutLocalhost(value).replace(/^\[(.*)\]$/, '$1'));
  } catch {
    return refuse(value, 'an IP address, such as 127.0.0.1 or ::1');
  }
}

export function isWildcard({ ip: bytes }: Ip): boolean {
  return bytes.every((byte) => byte === 0);
}

/** Addresses that a client can send to. */
export function addresses(value: string): Address[] {
  const list = items(value).map((item) => {
    let address: Address;
    try {
      address = parseAddress(withoutLocalhost(item));
    } catch {
      return refuse(item, 'an IP address and port, such as 127.0.0.1:7777 or [::1]:7777');
    }
    return isWildcard(address) || address.port === 0 ? refuse(item, 'an address that a client can send to') : address;
  });
  return list.length > 0 && list.length <= MAX_ADDRESSES ? list : refuse(value, `1 to ${MAX_ADDRESSES} addresses`);
}

export function natsUrls(value: string): string[] {
  const urls = items(value);
  try {
    parseNatsUrls(urls);
    return urls;
  } catch {
    // The text may hold a password, so it is not shown.
    throw new Error('must be URLs like nats://HOST:PORT or tls://USER:PASSWORD@HOST:PORT, percent-encoded');
  }
}

export function namespace(value: string): string {
  try {
    checkNamespace(value);
    return value;
  } catch {
    return refuse(value, '1 to 32 of a-z, 0-9 and -');
  }
}

export function storeId(value: string): string {
  return /^[0-9a-f]{16}$/.test(value) ? value : refuse(value, "a store's id: the 16 hex digits that the refusal names");
}

export function httpUrl(value: string): string {
  if (URL.canParse(value) && /^https?:$/.test(new URL(value).protocol)) return value;
  // The text may hold a password, so it is not shown.
  throw new Error('must be a URL that starts with http:// or https://, such as http://127.0.0.1:4318');
}

/** `[tls://]HOST:PORT`, where the host may be a name. */
export function grpcServer(value: string): { address: string; tls: boolean } {
  const match = /^(tls:\/\/)?((?:[\w.-]+|\[[\da-f:.]+\]):(\d{1,5}))\/?$/i.exec(value);
  const port = Number(match?.[3]);
  if (match === null || port < 1 || port > 0xffff) return refuse(value, 'HOST:PORT or tls://HOST:PORT');
  return { address: match[2], tls: match.at(1) !== undefined };
}

function items(list: string): string[] {
  return list.split(/[\s,]+/).filter((item) => item !== '');
}

function withoutLocalhost(value: string): string {
  return value.replace(/^localhost(?=:|$)/i, '127.0.0.1');
}
