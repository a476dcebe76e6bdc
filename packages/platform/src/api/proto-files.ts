import { join } from 'node:path';
import { loadSync, type Options, type PackageDefinition, type ServiceDefinition } from '@grpc/proto-loader';
import { packageRoot } from '../package-root.ts';
import type { GrpcApi } from './grpc.ts';

export function loadProtos(files: string[], options: Options): PackageDefinition {
  return loadSync(files, { ...options, includeDirs: [join(packageRoot(), 'proto')] });
}

export function definitionOf({ file, name }: GrpcApi): ServiceDefinition {
  return loadProtos([file], { defaults: true })[name] as ServiceDefinition;
}
