// The browser of the tests: the machine's own, or else Debian's, unpacked in the tools folder.
import { provideProgram, type Program, type ProvideOptions } from './provide-program.ts';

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

const CHROMIUM: Program = {
  name: 'chromium',
  advice: 'Chromium or Chrome',
  aliases: ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
  aptFolder: {
    // The last two must lie beside the program, even if the machine has them.
    packages: ['chromium-headless-shell', 'chromium-common', 'fonts-dejavu-core'],
    files: { run: LAUNCHER, 'fonts.conf': FONTS },
  },
};

export function provideChromium(options?: ProvideOptions): Promise<string> {
  return provideProgram(CHROMIUM, options);
}
