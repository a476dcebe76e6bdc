const WINDOWS = process.platform === 'win32';
const GO_ARCHITECTURES: Partial<Record<string, string>> = { x64: 'amd64', ia32: '386', arm: 'arm7', ppc64: 'ppc64le' };

/** This machine as the releases of Go programs name it, such as `linux-amd64`. */
export const GO_PLATFORM = `${WINDOWS ? 'windows' : process.platform}-${GO_ARCHITECTURES[process.arch] ?? process.arch}`;

export const ARCHIVE_EXTENSION = WINDOWS ? 'zip' : 'tar.gz';

/** A program of one file, and the places that have it. */
export interface Program {
  readonly name: string;
  /** What to install by hand, as in "Install ...". */
  readonly advice: string;
  readonly aptPackage?: string;
  readonly condaPackage?: string;
  readonly release: Release;
}

/** The makers' own download for this machine, at a pinned version. */
export interface Release {
  readonly baseUrl: string;
  /** Under the base: the download, and the list of SHA-256 sums that covers it. */
  readonly file: string;
  readonly sums: string;
  /** The folder of the archive that holds the program. Absent when the download is the program itself. */
  readonly folder?: string;
}

export function fileOf({ name }: Program): string {
  return WINDOWS ? `${name}.exe` : name;
}

/** The variable that gives its path, such as FRAYNET_NATS_SERVER. */
export function variableOf({ name }: Program): string {
  return `FRAYNET_${name.toUpperCase().replaceAll('-', '_')}`;
}
