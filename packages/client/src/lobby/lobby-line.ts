import type { Action } from '@fraynet/rooms';
import type { LobbyParcel } from '@fraynet/transport';
import type { LobbyFailure } from './lobby-error.ts';

/** What a party, a room and their values need of the lobby's client. */
export interface LobbyLine {
  readonly account: string;
  readonly isConnected: boolean;
  readonly nowMs: number;
  readonly clusterMs: number;
  /** The room that the player is in now. */
  readonly room: object | undefined;
  readonly onError: (error: unknown) => void;
  /** Sends the reliable values that have waited, and then this. */
  request(action: Action): Promise<void>;
  /** For those values. `onSettled` is called at that moment, where a promise would wait. */
  write(action: Action, onSettled: () => void): Promise<void>;
  /** For the library's own requests. */
  attempt(action: Action, done?: (failure: LobbyFailure | undefined) => void): void;
  send(parcel: LobbyParcel, isReliable: boolean): void;
  /** Rises with each call. */
  nextCount(): number;
}
