// The games that made the samples. Their files never change, so other tests get their plainer names here.
export {
  EVERY_FIELD,
  keep as everyFieldGame,
  default as everyFieldServer,
  lobby,
  TREASURE,
  tug,
} from './every-field-game.ts';
export { orchardServer as replayGameServer, type Orchard as ReplayGame, type Twists } from './replay-game.ts';
