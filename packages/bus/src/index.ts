// What a core may import: nothing here does I/O. The buses themselves are in adapters.ts.
export * from './acked-stream.ts';
export * from './bus-codec.ts';
export type { Bus } from './bus.ts';
export * from './cells.ts';
export * from './channel-server.ts';
export * from './message-codec.ts';
export * from './messages.ts';
export * from './rows/batch-pieces.ts';
export * from './rows/ghost-rows.ts';
export * from './rows/packed-bytes.ts';
export * from './rows/report-rows.ts';
export * from './rows/state-rows.ts';
export * from './rows/uplink-rows.ts';
export * from './session-streams.ts';
export * from './subjects.ts';
