export { formatTable } from './layout.ts';
export { closest, plainKey } from './names.ts';
