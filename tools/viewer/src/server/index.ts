export { sketchOf } from '../world-sketch.ts';
export { bundlePage } from './bundle-page.ts';
export { livePage, replayPage } from './pages.ts';
export { servePage, type Page, type Reply } from './serve-page.ts';
