// How several worlds share one NATS. A world with no namespace has the subjects `fraynet.*` and the KV buckets
// `fraynet-*`. Every name of a namespace starts with `fraynet_NAME`, and then a dot or an underscore. A namespace may hold
// neither of those, so no name belongs to two worlds.

export function checkNamespace(namespace: string): void {
  if (!/^[a-z0-9-]{1,32}$/.test(namespace))
    throw new RangeError(`${JSON.stringify(namespace)} is not a namespace: use 1 to 32 of a-z, 0-9 and -`);
}

export function subjectPrefixOf(namespace: string | undefined): string {
  return namespace === undefined ? '' : `fraynet_${namespace}.`;
}

export function kvNameOf(namespace: string | undefined, bucket: string): string {
  return namespace === undefined ? `fraynet-${bucket}` : `fraynet_${namespace}_${bucket}`;
}
