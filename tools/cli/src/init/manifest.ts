import { existsSync, readFileSync } from 'node:fs';
import { isRecord } from '@fraynet/schema';
import { errorMessage } from '@fraynet/telemetry';
import { checkDecoded, decodeText } from '@fraynet/text';

type Table = Partial<Record<string, string>>;

/** A package.json, or the lock file in node_modules. */
export interface Manifest {
  readonly name?: string;
  readonly version?: string;
  readonly scripts?: Table;
  readonly dependencies?: Table;
  readonly devDependencies?: Table;
  readonly packages?: Partial<Record<string, { readonly resolved?: string }>>;
}

/** Empty if there is no such file. */
export function readManifest(path: string): Manifest {
  if (!existsSync(path)) return {};
  try {
    const manifest: unknown = JSON.parse(checkDecoded(decodeText(readFileSync(path))));
    if (isRecord(manifest)) return manifest;
    throw new Error('it is not a JSON object');
  } catch (error) {
    throw new Error(`cannot read ${path}: ${errorMessage(error)}`, { cause: error });
  }
}
