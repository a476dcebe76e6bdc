// What `fraynet schema --json` prints of a lobby, for those who write a client in another language.
import { fieldSchema, memberSchemas, type FieldSchema, type MemberSchema } from '@fraynet/schema';
import type { Access, Delivery, GroupLayout, LobbyLayout } from './lobby-definition.ts';
import { DatagramCodec } from './rollback/datagram.ts';
import { rollbackLayoutOf, type Rollback } from './rollback/definition.ts';

interface GroupSchema {
  readonly seats: number;
  readonly values: readonly { name: string; delivery: Delivery; access: Access; field: FieldSchema }[];
}

interface RollbackSchema {
  readonly tickHz: number;
  readonly maxRunTicks: number;
  readonly state: readonly MemberSchema[];
  readonly input: readonly MemberSchema[];
}

interface ModeSchema extends GroupSchema {
  readonly name: string;
  readonly minPlayers: number;
  readonly settings: readonly MemberSchema[];
  readonly rollback: RollbackSchema | null;
}

export interface LobbySchema extends Pick<LobbyLayout, 'hash' | 'chat'> {
  readonly party: GroupSchema;
  readonly modes: readonly ModeSchema[];
}

export function lobbySchema({ hash, chat, party, modes }: LobbyLayout): LobbySchema {
  return {
    hash,
    chat,
    party: groupSchema(party),
    modes: Array.from(modes, ([name, mode]) => ({
      name,
      minPlayers: mode.minPlayers,
      ...groupSchema(mode),
      settings: memberSchemas(mode.settings.field),
      rollback: mode.rollback ? rollbackSchema(mode.rollback) : null,
    })),
  };
}

function groupSchema({ slots, values }: GroupLayout): GroupSchema {
  return {
    seats: slots,
    values: Array.from(values, ([name, { json, ...rest }]) => ({ name, ...rest, field: fieldSchema(json.field) })),
  };
}

function rollbackSchema(rollback: Rollback): RollbackSchema {
  const layout = rollbackLayoutOf(rollback);
  const { maxRunTicks } = new DatagramCodec(layout);
  return { tickHz: layout.tickHz, maxRunTicks, state: memberSchemas(layout.state), input: memberSchemas(layout.input) };
}
