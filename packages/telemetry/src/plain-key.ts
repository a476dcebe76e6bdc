/** A key of a configuration file, in the form in which http-port, http_port and httpPort are the same. */
export function plainKey(key: string): string {
  return key.toLowerCase().replace(/[-_\s]/g, '');
}
