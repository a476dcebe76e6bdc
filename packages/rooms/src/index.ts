export { MAX_VALUE_LENGTH } from './json-field.ts';
export { defineLobby, lobbyLayoutOf } from './lobby-definition.ts';
export type { LobbyDefinition, LobbySpecOf } from './lobby-definition.ts';
export type { Mode, SharedValues } from './lobby-options.ts';
export { MAX_CHAT_LENGTH } from './lobby-layout.ts';
export type { GroupLayout, LobbyLayout, ModeLayout, ValueLayout } from './lobby-layout.ts';
export { lobbySchema, type LobbySchema } from './lobby-schema.ts';
export { defineLobbyServer, isLobbyServer, partsOf } from './lobby-server.ts';
export type { LobbyHooks, LobbyServer, LobbyServerParts } from './lobby-server.ts';
export {
  MAX_LISTED,
  MAX_NAME_LENGTH,
  MAX_PENDING_REQUESTS,
  MAX_REQUEST_BYTES,
  readJson,
  RECORDING_MARK,
  writeJson,
} from './messages.ts';
export type * from './messages.ts';
export type { Criterion, Profile } from './profile.ts';
export { shared, type Shared } from './shared-value.ts';
