import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { readManifest } from './manifest.ts';

/**
 * What a package.json in `dir` must say to get the Fraynet at `root`. Where its origin is unknown or gone, that is a
 * link to `root`: a bare version might fetch a stranger's package of the same name.
 */
export function ownSource(root: string, dir: string): string {
  const link = fileSource(root, dir);
  if (basename(dirname(root)) !== 'node_modules') return link;
  const host = dirname(dirname(root));
  const { dependencies, devDependencies } = readManifest(join(host, 'package.json'));
  const asked = dependencies?.fraynet ?? devDependencies?.fraynet;
  const { packages } = readManifest(join(host, 'node_modules/.package-lock.json'));
  const resolved = packages?.['node_modules/fraynet']?.resolved;

  // It names the commit, where `asked` may name a branch that moves.
  if (resolved?.startsWith('git')) return resolved;
  const source = asked ?? resolved;
  if (source === undefined) return link;
  if (source.startsWith('file:')) {
    const path = resolve(host, source.slice('file:'.length));
    return existsSync(path) ? fileSource(path, dir) : link;
  }
  return /[:/]/.test(source) ? source : (readManifest(join(root, 'package.json')).version ?? source);
}

/** A file inside the game's folder moves with it. */
function fileSource(path: string, dir: string): string {
  return `file:${(path.startsWith(dir + sep) ? relative(dir, path) : path).replaceAll(sep, '/')}`;
}
