// What tests in virtual time share.
export { batchOf, datagramsOf, type Datagram } from './datagrams.ts';
export { CLEAN, CUT, FaultyWire, TERRIBLE, type Faults } from './faulty-wire.ts';
export { SeededRandom } from './seeded-random.ts';
export { Frame } from '../link/frames.ts';
export { ReliableSender } from '../link/reliable-sender.ts';
