export { freeTcpPort } from '@fraynet/programs';
export { testAuthority } from './certificates.ts';
export {
  eventually,
  isRunning,
  recordingLog,
  scratchDir,
  spawnScript,
  testNatsClient,
  testNatsCluster,
  testNatsNode,
  testNatsServer,
} from './fixtures.ts';
export { folderWith, Fraynet, KEY_HEX, run, type Outcome } from './fraynet.ts';
export { recordingTracer } from './recording-tracer.ts';
