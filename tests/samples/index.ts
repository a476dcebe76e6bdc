export { default as keepServer, EVERY_FIELD, keep, lobby, TREASURE, tug } from './keep.ts';
export { orchardServer, type Orchard, type Twists } from './orchard.ts';
