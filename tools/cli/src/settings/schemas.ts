// The kinds of value that a setting can have, as zod schemas from its text. A schema's description says what it takes,
// in words that follow "it must be". Errors and the manual's reference both show it.
import { checkNamespace } from '@fraynet/bus';
import { parseNatsUrls } from '@fraynet/bus/adapters';
import { parseAddress, parseIp, type Ip } from '@fraynet/transport';
import { z } from 'zod';
import { UsageError } from '../errors.ts';

export type Schema<T = unknown> = z.ZodType<T, string>;

const MAX_ADDRESSES = 256;

/** `source` says where the text was given, such as `--port`. With `mayHoldSecret`, an error does not show the text. */
export function parseValue<T>(schema: Schema<T>, given: string, source: string, mayHoldSecret = false): T {
  const result = schema.safeParse(given, { error: () => schema.description, reportInput: true });
  if (result.success) return result.data;
  const [{ message, path: at, input }] = result.error.issues;
  if (mayHoldSecret) throw new UsageError(`${source} must be ${message}`);
  // Of a list, it shows only the item that is wrong.
  const wrong = at.length > 0 && typeof input === 'string' ? input : given;
  throw new UsageError(`${source} is ${JSON.stringify(wrong)}; it must be ${message}`);
}

/** A schema around a parser of another package, which throws to refuse. */
function parsedBy<T>(parse: (given: string) => T): Schema<T> {
  return z.string().transform((input, context) => {
    try {
      return parse(input);
    } catch {
      context.issues.push({ code: 'custom', input });
      return z.NEVER;
    }
  });
}

/** Items with commas or spaces between them. */
const words = z.string().transform((list) => list.split(/[\s,]+/).filter((item) => item !== ''));
const number = z.string().trim().min(1).transform(Number);
const withoutLocalhost = (host: string): string => host.replace(/^localhost(?=:|$)/i, '127.0.0.1');

export const text = z.string().min(1).describe('some text');

/** In a configuration file, a path is relative to that file. */
export const path = z.string().min(1).describe('a path');

export function whole(min: number, max: number): Schema<number> {
  return z
    .string()
    .refine((given) => !/^[1-9]\d{0,2}\.000$/.test(given), 'written with no point, which may or may not mean thousands')
    .pipe(number)
    .pipe(z.int().min(min).max(max))
    .describe(`a whole number from ${min} to ${max}`);
}

export function decimal(min: number, max: number): Schema<number> {
  return number.pipe(z.number().min(min).max(max)).describe(`a number from ${min} to ${max}`);
}

export const duration = z
  .union([
    z
      .string()
      .regex(/^(forever|Infinity)$/)
      .transform(() => Infinity),
    number.pipe(z.number().positive()),
  ])
  .describe('a number of seconds above 0, or "forever"');

export const uint64 = z
  .string()
  .regex(/^(\d+|0x[0-9a-f]+)$/i)
  .transform(BigInt)
  .pipe(z.uint64())
  .describe('a whole number below 2^64, in decimal or as 0x and hex digits');

const unixSeconds = z.string().regex(/^\d{9,10}(\.\d+)?$/);
/** zod wants a T, seconds, and a colon in the offset, which people and `date` leave out. */
const isoTime = z
  .string()
  .toUpperCase()
  .overwrite((time) => time.replace(/[T ](\d\d:\d\d)(?=[Z+-])/, 'T$1:00').replace(' ', 'T'))
  .overwrite((time) => time.replace(/([+-]\d\d)(\d\d)$/, '$1:$2'))
  .pipe(z.iso.datetime({ offset: true }));

/** Gives Unix milliseconds. A time with no zone could mean another moment on each machine. */
export const moment = z
  .union([unixSeconds.transform((seconds) => 1000 * Number(seconds)), isoTime.transform(Date.parse)])
  .describe('a time with its zone, such as 2030-01-31T18:00:00Z, or Unix seconds');

/** A list whose items may have spaces in them. */
export const phrases = z
  .string()
  .transform((list) => list.split(/[,;\n]/).flatMap((item) => item.trim() || []))
  .pipe(z.array(z.string()).min(1))
  .describe('some text');

export function oneOf<const T extends string>(choices: readonly T[]): Schema<T> {
  return z
    .string()
    .toLowerCase()
    .pipe(z.enum(choices))
    .describe(`one of ${choices.join(', ')}`);
}

/** A list of some of the choices, each once. */
export function someOf<const T extends string>(choices: readonly T[]): Schema<T[]> {
  const list = words.pipe(z.array(oneOf(choices)).min(1));
  return list.transform((items) => [...new Set(items)]).describe(`one of ${choices.join(', ')}`);
}

export const ip = parsedBy((host) => parseIp(withoutLocalhost(host).replace(/^\[(.*)\]$/, '$1'))).describe(
  'an IP address, such as 127.0.0.1 or ::1',
);

export function isWildcard({ ip: bytes }: Ip): boolean {
  return bytes.every((byte) => byte === 0);
}

const address = parsedBy((item) => parseAddress(withoutLocalhost(item))).refine(
  (parsed) => !isWildcard(parsed) && parsed.port !== 0,
  'an address that a client can send to',
);

export const addresses = words
  .refine(({ length }) => length > 0 && length <= MAX_ADDRESSES, `1 to ${MAX_ADDRESSES} addresses`)
  .pipe(z.array(address))
  .describe('an IP address and port, such as 127.0.0.1:7777 or [::1]:7777');

export const natsUrls = parsedBy((list) => {
  const urls = words.parse(list);
  parseNatsUrls(urls);
  return urls;
}).describe('URLs like nats://HOST:PORT or tls://USER:PASSWORD@HOST:PORT, percent-encoded');

export const namespace = parsedBy((name) => {
  checkNamespace(name);
  return name;
}).describe('1 to 32 of a-z, 0-9 and -');

export const storeId = z
  .string()
  .regex(/^[0-9a-f]{16}$/)
  .describe("a store's id: the 16 hex digits that the refusal names");

export const httpUrl = z
  .url({ protocol: /^https?$/ })
  .describe('a URL that starts with http:// or https://, such as http://127.0.0.1:4318');

/** The host may be a name. */
export const grpcServer = z
  .string()
  .regex(/^(tls:\/\/)?([\w.-]+|\[[\da-f:.]+\]):\d{1,5}\/?$/i)
  .transform((given) => ({ address: given.replace(/^tls:\/\/|\/$/gi, ''), tls: /^tls:\/\//i.test(given) }))
  .refine((server) => whole(1, 0xffff).safeParse(server.address.split(':').at(-1)).success)
  .describe('HOST:PORT or tls://HOST:PORT');
