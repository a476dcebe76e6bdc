/** A UDP endpoint. */
export interface Address {
  readonly family: 4 | 6;
  /** 16 bytes in network order; an IPv4 address fills the first four, and the rest are zero. */
  readonly ip: Uint8Array;
  readonly port: number;
}

export type Ip = Pick<Address, 'family' | 'ip'>;

export const IP_BYTES = 16;
const IPV6_GROUPS = 8;
const MAX_PORT = 0xffff;

/** Reads `1.2.3.4:7777` or `[::1]:7777`. Host names are not resolved. */
export function parseAddress(text: string): Address {
  const match = /^(?:\[([^\]]*:[^\]]*)\]|([^:[\]]+)):(\d{1,5})$/.exec(text);
  const ip = match ? readIp(match.at(1) ?? match[2]) : undefined;
  if (!match || !ip || Number(match[3]) > MAX_PORT) {
    throw new RangeError(`${JSON.stringify(text)} is not an IP address and port; write 127.0.0.1:7777 or [::1]:7777`);
  }
  return { ...ip, port: Number(match[3]) };
}

/** Reads `1.2.3.4` or `::1`. An IPv6 zone such as `%eth0` is ignored, as tokens cannot carry one. */
export function parseIp(text: string): Ip {
  const ip = readIp(text);
  if (!ip) throw new RangeError(`${JSON.stringify(text)} is not an IP address; write 127.0.0.1 or ::1`);
  return ip;
}

export function formatAddress(address: Address): string {
  return address.family === 4 ? `${formatIp(address)}:${address.port}` : `[${formatIp(address)}]:${address.port}`;
}

/** IPv6 comes out in lower case, with its longest run of zero groups as `::`. */
export function formatIp({ family, ip }: Ip): string {
  if (family === 4) return `${ip[0]}.${ip[1]}.${ip[2]}.${ip[3]}`;
  const groups = Array.from({ length: IPV6_GROUPS }, (_, i) => ((ip[2 * i] << 8) | ip[2 * i + 1]).toString(16));
  let longestEnd = 0;
  let longest = 0;
  for (let i = 0, run = 0; i < IPV6_GROUPS; i++) {
    run = groups[i] === '0' ? run + 1 : 0;
    if (run > longest) [longest, longestEnd] = [run, i + 1];
  }
  if (longest < 2) return groups.join(':');
  return `${groups.slice(0, longestEnd - longest).join(':')}::${groups.slice(longestEnd).join(':')}`;
}

export function sameAddress(a: Address, b: Address): boolean {
  return a.family === b.family && a.port === b.port && a.ip.every((byte, i) => byte === b.ip[i]);
}

function readIp(text: string): Ip | undefined {
  const family = text.includes(':') ? 6 : 4;
  const bytes = family === 4 ? readIpv4(text) : readIpv6(text.split('%')[0]);
  if (!bytes) return undefined;
  const ip = new Uint8Array(IP_BYTES);
  ip.set(bytes);
  return { family, ip };
}

function readIpv4(text: string): number[] | undefined {
  const parts = text.split('.');
  // Some parsers take a leading zero for octal, so it is refused rather than guessed at.
  const valid = parts.length === 4 && parts.every((part) => /^(0|[1-9]\d{0,2})$/.test(part) && Number(part) < 256);
  return valid ? parts.map(Number) : undefined;
}

function readIpv6(text: string): number[] | undefined {
  const halves = text.split('::');
  const head = readGroups(halves[0], halves.length === 1);
  if (halves.length === 1) return head?.length === IP_BYTES ? head : undefined;
  const tail = readGroups(halves[1], true);
  if (halves.length > 2 || !head || !tail || head.length + tail.length >= IP_BYTES) return undefined;
  return [...head, ...new Array<number>(IP_BYTES - head.length - tail.length).fill(0), ...tail];
}

function readGroups(text: string, mayEndInIpv4: boolean): number[] | undefined {
  if (text === '') return [];
  const groups = text.split(':');
  const ipv4 = mayEndInIpv4 ? readIpv4(groups[groups.length - 1]) : undefined;
  if (ipv4) groups.pop();
  if (!groups.every((group) => /^[0-9a-f]{1,4}$/i.test(group))) return undefined;
  const bytes = groups.flatMap((group) => [parseInt(group, 16) >> 8, parseInt(group, 16) & 0xff]);
  return [...bytes, ...(ipv4 ?? [])];
}
