import { join } from 'node:path';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { fromJSON, loadSync, type Options, type PackageDefinition, type ServiceDefinition } from '@grpc/proto-loader';
import { protoPath as HEALTH_PROTO } from 'grpc-health-check';
import protobuf from 'protobufjs';
import type { GrpcApi } from './grpc.ts';

function loadProtos(files: string[], options: Options): PackageDefinition {
  return loadSync(files, { ...options, includeDirs: [join(packageRoot(), 'proto')] });
}

export function definitionOf({ file, name }: GrpcApi): ServiceDefinition {
  return loadProtos([file], { defaults: true })[name] as ServiceDefinition;
}

/** What reflection shows: these APIs and the health service, with fields named as in their files. */
export function descriptorsOf(apis: readonly GrpcApi[]): PackageDefinition {
  const health = protobuf.loadSync(HEALTH_PROTO);
  // The loader misnames the entry of a map, and clients then refuse the whole file. Only List has one.
  for (const name of ['Health.List', 'HealthListResponse']) {
    const part = health.lookup(`grpc.health.v1.${name}`);
    part?.parent?.remove(part);
  }
  const files = apis.map(({ file }) => file);
  return { ...loadProtos(files, { keepCase: true }), ...fromJSON(health.toJSON()) };
}
