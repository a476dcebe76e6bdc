// The programs that check these files without a Docker engine or a Kubernetes cluster.
import { ARCHIVE_EXTENSION, GO_PLATFORM, type Program } from '@fraynet/programs';

const composePlatform = GO_PLATFORM.replace('amd64', 'x86_64').replace('arm64', 'aarch64');
const composeFile = `v2.39.2/docker-compose-${composePlatform}${process.platform === 'win32' ? '.exe' : ''}`;

// Debian's package is version 1, which does not read this file.
export const COMPOSE: Program = {
  name: 'docker-compose',
  advice: 'Docker Compose 2.6 or later',
  condaPackage: 'docker-compose',
  release: {
    baseUrl: 'https://github.com/docker/compose/releases/download',
    file: composeFile,
    sums: `${composeFile}.sha256`,
  },
};

const helmFile = `helm-v3.18.6-${GO_PLATFORM}.${ARCHIVE_EXTENSION}`;

export const HELM: Program = {
  name: 'helm',
  advice: 'Helm 3 or later',
  condaPackage: 'kubernetes-helm',
  release: { baseUrl: 'https://get.helm.sh', file: helmFile, sums: `${helmFile}.sha256sum`, folder: GO_PLATFORM },
};

const prometheusName = `prometheus-3.5.0.${GO_PLATFORM}`;

export const PROMTOOL: Program = {
  name: 'promtool',
  advice: 'Prometheus, which includes it',
  aptPackage: 'prometheus',
  condaPackage: 'prometheus',
  release: {
    baseUrl: 'https://github.com/prometheus/prometheus/releases/download',
    file: `v3.5.0/${prometheusName}.${ARCHIVE_EXTENSION}`,
    sums: 'v3.5.0/sha256sums.txt',
    folder: prometheusName,
  },
};
