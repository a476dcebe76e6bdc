import { writeFile } from 'node:fs/promises';
import { delimiter, join, resolve } from 'node:path';
import { errorMessage } from '@fraynet/telemetry';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { unpackAptTree } from './apt-tree.ts';
import { install, isProgram, type ProvideOptions } from './provide-program.ts';

const VARIABLE = 'FRAYNET_CHROMIUM';
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
/** The last two must lie beside the program, even if the machine has them. */
const PACKAGES = ['chromium-headless-shell', 'chromium-common', 'fonts-dejavu-core'];

/** Runs the unpacked program on the libraries and fonts beside it. */
const LAUNCHER = `#!/bin/sh
root=$(dirname "$0")
for dir in "$root"/usr/lib/*-linux-gnu* "$root"/usr/lib/*-linux-gnu*/pulseaudio "$root"/lib/*-linux-gnu*; do
  LD_LIBRARY_PATH="$dir\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
export LD_LIBRARY_PATH FONTCONFIG_FILE="$root/fonts.conf"
exec "$root/usr/lib/chromium/chromium-headless-shell" "$@"
`;

const FONTS = `<fontconfig>
  <dir prefix="relative">usr/share/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
  <match><edit name="family" mode="append_last"><string>DejaVu Sans</string></edit></match>
</fontconfig>
`;

/** The path of a Chromium: from its variable, or the machine's own, or else Debian's, unpacked in the tools folder. */
export async function provideChromium(options: Omit<ProvideOptions, 'systemDirs'> = {}): Promise<string> {
  const { log, env = process.env, toolsDir = join(packageRoot(), '.tools') } = options;
  const setting = env[VARIABLE] ?? '';
  if (setting !== '') {
    if (isProgram(setting)) return resolve(setting);
    throw new Error(`${VARIABLE} is ${setting}, which is not a program; give the path of Chromium or Chrome`);
  }

  const launcher = join(toolsDir, 'chromium', 'run');
  const dirs = (env.PATH ?? '').split(delimiter).filter(Boolean);
  const found = [...NAMES.flatMap((name) => dirs.map((dir) => resolve(dir, name))), launcher].find(isProgram);
  if (found !== undefined) return found;

  log?.info({ program: 'chromium', source: 'apt', into: toolsDir }, 'a program is not installed; fetching it');
  try {
    await install(join(toolsDir, 'chromium'), async (workDir) => {
      const root = await unpackAptTree(PACKAGES, workDir, env);
      await writeFile(join(root, 'fonts.conf'), FONTS);
      await writeFile(join(root, 'run'), LAUNCHER, { mode: 0o755 });
      return root;
    });
  } catch (error) {
    // Another process may have been quicker.
    if (isProgram(launcher)) return launcher;
    const cause = errorMessage(error).trim().split('\n').at(-1) ?? '';
    throw new Error(
      `chromium is not installed, and could not be fetched (apt: ${cause}). ` +
        `Install Chromium or Chrome, or set ${VARIABLE} to its path`,
      { cause: error },
    );
  }
  return launcher;
}
