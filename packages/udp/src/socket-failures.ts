import { formatAddress, formatIp, type Address } from '@fraynet/transport';

/** Why a datagram was not sent, as a drop reason, from the system's name for the error. */
export function sendDropReason(code: string | undefined): string {
  switch (code) {
    case 'EBADF':
      return 'send-unknown-socket';
    case 'EMSGSIZE':
      return 'send-bad-length';
    case 'EINVAL':
    case 'EAFNOSUPPORT':
      return 'send-bad-address';
    case 'EAGAIN':
    case 'ENOBUFS':
      return 'send-buffer-full';
    case 'ENETUNREACH':
    case 'EHOSTUNREACH':
    case 'ENETDOWN':
      return 'send-unreachable';
    case 'EACCES':
    case 'EPERM':
      return 'send-forbidden';
    default:
      return 'send-failed';
  }
}

/** The error keeps the system's name for it in `code`. */
export function bindError(address: Address, code: string | undefined): Error {
  const message = `cannot listen on UDP ${formatAddress(address)}: ${explainBind(address, code)}`;
  return Object.assign(new Error(message), { code });
}

export function closedError(address: Address): Error {
  return new Error(`cannot listen on UDP ${formatAddress(address)}: the sockets have been closed`);
}

function explainBind(address: Address, code: string | undefined): string {
  switch (code) {
    case 'EADDRINUSE':
      return address.port === 0
        ? 'no port is free; use fewer sockets, or widen net.ipv4.ip_local_port_range'
        : 'the port is in use; stop the program that has it, or choose another port';
    case 'EADDRNOTAVAIL':
      return `${formatIp(address)} is not an address of this machine; choose one that is, or 0.0.0.0 or :: for all`;
    case 'EACCES':
    case 'EPERM':
      return 'permission denied; choose a port of 1024 or above, or grant CAP_NET_BIND_SERVICE';
    case 'EMFILE':
    case 'ENFILE':
      return 'too many open files; raise the limit with `ulimit -n`, or use fewer sockets';
    case 'EAFNOSUPPORT':
      return `IPv${address.family} is turned off on this machine; choose an address of the other family`;
    default:
      return `the system refused with ${code ?? 'an unknown error'}`;
  }
}
