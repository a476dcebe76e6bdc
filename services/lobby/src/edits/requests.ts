import { MAX_PENDING_REQUESTS, type Action } from '@fraynet/rooms';
import { MalformedError } from '@fraynet/schema';
import type { Room } from '../state/rows.ts';
import { Refused, type Draft } from './draft.ts';
import { acceptHost, checkHost, configure, end, ownGroup, ownRoom, rejoin, report, start } from './groups.ts';
import { accept, decline, invite, leaveParty, leaveRoom, queue, remove, sitOut } from './players.ts';
import { hold, post, setValue } from './values.ts';

const MAX_DETAIL_LENGTH = 200;

export interface Request {
  readonly sequence: number;
  readonly oldest: number;
  /** A refusal, if that was decided before the log. */
  readonly action: Action | Refused;
}

/** Runs a request unless it has run. Its outcome goes in the same entry as its changes, so it runs exactly once. */
export function runRequest(draft: Draft, account: string, { sequence, oldest, action }: Request): void {
  const player = draft.player(account);
  if (sequence <= player.done) return;
  const refusals = player.refusals.filter(([refused]) => refused >= oldest).slice(1 - MAX_PENDING_REQUESTS);
  try {
    if (action instanceof Refused) throw action;
    act(draft, account, action);
  } catch (error) {
    if (!(error instanceof Refused || error instanceof MalformedError)) throw error;
    refusals.push([
      sequence,
      error instanceof Refused ? error.reason : 'invalid',
      error.message.slice(0, MAX_DETAIL_LENGTH),
    ]);
  }
  draft.changePlayer(account, { done: sequence, refusals });
}

function act(draft: Draft, account: string, action: Action): void {
  if (action.do === 'look') {
    if (action.mode !== null) draft.mode(action.mode);
    draft.changePlayer(account, { lookingFor: action.mode });
  } else if (action.do === 'queue') {
    queue(draft, account, action.mode);
  } else if (action.do === 'say') {
    if (action.group !== null) ownGroup(draft, account, action.group);
    post(draft, action.group, account, null, action.text, draft.clocks.clockMs());
  } else if ('account' in action) {
    ({ invite, accept, decline, remove })[action.do](draft, account, action.account);
  } else {
    actInGroup(draft, account, action);
  }
}

function actInGroup(draft: Draft, account: string, action: Extract<Action, { group: string }>): void {
  const group = ownGroup(draft, account, action.group);
  const room = (): Room => ownRoom(draft, account, group.id);
  if (action.do === 'configure' || action.do === 'start' || action.do === 'end') checkHost(group, account);
  switch (action.do) {
    case 'leave':
      if (group.kind === 'party') leaveParty(draft, group, account);
      else leaveRoom(draft, account);
      break;
    case 'sitOut':
      if (group.kind === 'room') throw new Refused('invalid', 'that is done in a party, not in a room');
      sitOut(draft, group, account, action.sitsOut);
      break;
    case 'acceptHost':
      acceptHost(draft, group, account);
      break;
    case 'configure':
      configure(draft, room(), action.settings);
      break;
    case 'start':
      start(draft, room());
      break;
    case 'end':
      end(draft, room());
      break;
    case 'rejoin':
      rejoin(draft, room(), account);
      break;
    case 'report':
      report(draft, room(), account, action.round, action.report);
      break;
    case 'set':
      setValue(draft, group, account, action.name, action.value);
      break;
    case 'hold':
    case 'release':
      hold(draft, group, account, action.name, action.do === 'hold');
  }
}
