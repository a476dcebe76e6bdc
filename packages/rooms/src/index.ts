export { MAX_VALUE_LENGTH, shared, type Shared } from './shared-value.ts';
export {
  defineLobby,
  lobbyLayoutOf,
  MAX_CHAT_LENGTH,
  type GroupLayout,
  type LobbyDefinition,
  type LobbyLayout,
  type LobbySpecOf,
  type Mode,
  type ModeLayout,
  type SharedValues,
  type ValueLayout,
} from './lobby-definition.ts';
export { lobbySchema, type LobbySchema } from './lobby-schema.ts';
export {
  defineLobbyServer,
  isLobbyServer,
  partsOf,
  type Criterion,
  type LobbyHooks,
  type LobbyServer,
  type LobbyServerParts,
  type Profile,
} from './lobby-server.ts';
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
