import { ARCHIVE_EXTENSION, GO_PLATFORM, type Program } from '../program.ts';
import { provideProgram, type ProvideOptions } from '../provide-program.ts';

const VERSION = 'v2.10.29';

/** The name of this machine's archive, without its extension, and of the folder inside it. */
export const RELEASE_NAME = `nats-server-${VERSION}-${GO_PLATFORM}`;

const NATS_SERVER: Program = {
  name: 'nats-server',
  advice: 'version 2.9 or later (`apt install nats-server`, `brew install nats-server`, or from nats.io)',
  aptPackage: 'nats-server',
  release: {
    baseUrl: 'https://github.com/nats-io/nats-server/releases/download',
    file: `${VERSION}/${RELEASE_NAME}.${ARCHIVE_EXTENSION}`,
    sums: `${VERSION}/SHA256SUMS`,
    folder: RELEASE_NAME,
  },
};

export function provideNatsServer(options?: ProvideOptions): Promise<string> {
  return provideProgram(NATS_SERVER, options);
}
