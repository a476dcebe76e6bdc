import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { packageRoot } from '@fraynet/telemetry/adapters';
import type { BuildFailure, Plugin } from 'esbuild';

const DIST = join(packageRoot(), 'dist');

/** These lead to the running copy of the framework, even if another is installed: the game and page must share one. */
const ENTRIES: Partial<Record<string, string>> = {
  fraynet: 'index.js',
  'fraynet/client': 'client-browser.js',
  'fraynet/rapier': 'rapier.js',
};

/**
 * Bundles a module's text, and all that it imports, into one script for a browser. `./NAME.js` is that entry of dist/.
 * It throws rather than take in `fraynet/server`, or `serverFile`.
 */
export async function bundlePage(source: string, serverFile?: string): Promise<string> {
  const { build } = await import('esbuild');
  try {
    const { outputFiles } = await build({
      stdin: { contents: source, resolveDir: DIST },
      plugins: [framework(serverFile && (await realpath(serverFile)))],
      bundle: true,
      format: 'esm',
      platform: 'browser',
      target: 'es2022',
      write: false,
      logLevel: 'silent',
    });
    return outputFiles[0].text;
  } catch (error) {
    const first = (error as Partial<BuildFailure>).errors?.at(0);
    if (!first) throw error;
    const place = first.location ? `${first.location.file}:${first.location.line}: ` : '';
    throw new Error(`cannot build the page: ${place}${first.text}`, { cause: error });
  }
}

function framework(serverFile: string | undefined): Plugin {
  const refusal = (what: string): { errors: { text: string }[] } => ({
    errors: [{ text: `it imports ${what}, which players must never get; import only the shared game` }],
  });
  return {
    name: 'fraynet',
    setup(build) {
      build.onResolve({ filter: /^fraynet(\/|$)/ }, ({ path }) => {
        const entry = ENTRIES[path];
        return entry === undefined ? refusal(path) : { path: join(DIST, entry) };
      });
      // Libraries for both sides, such as the glTF reader, load Node's modules only when they find themselves there.
      build.onResolve({ filter: /^node:/ }, ({ kind }) => (kind === 'dynamic-import' ? { external: true } : undefined));
      build.onLoad({ filter: /./ }, ({ path }) => (path === serverFile ? refusal('the server module') : undefined));
    },
  };
}
