export { folderContents, natsContents, type StoreContents } from './store-contents.ts';
