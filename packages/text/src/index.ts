export * from './decode.ts';
export * from './layout.ts';
export * from './names.ts';
