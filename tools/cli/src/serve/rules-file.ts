// Follows the file of --matchmaking while the lobby runs.
import { isDeepStrictEqual } from 'node:util';
import { parseRules, RulesError, type KnownNames, type Rules } from '@fraynet/lobby';
import { errorMessage, type Counters, type Log } from '@fraynet/telemetry';
import { asUsage, UsageError } from '../errors.ts';
import { readYamlText } from '../files.ts';

/** It polls, since a watch on the file would end when an editor renames over it, or Kubernetes swaps a link above it. */
const POLL_MS = 500;

/** The file's text, or why it could not be read. */
type Reading = string | UsageError;

/**
 * Gives `onRules` the file's rules before it resolves, and again after each good change. A mistake rejects at the
 * start. Later it is logged once, and the last good rules stay in force. Resolves to a function that stops it.
 */
export async function watchRules(
  file: string,
  known: KnownNames,
  onRules: (rules: Rules) => void,
  log: Log,
  counters: Counters,
): Promise<() => void> {
  let settled = await read(file);
  onRules(rulesIn(settled, file, known));
  let previous = settled;
  let isStopped = false;
  const timer = setTimeout(() => void poll(), POLL_MS).unref();

  async function poll(): Promise<void> {
    const reading = await read(file);
    if (isStopped) return;
    timer.refresh();
    // The first half of a file may be valid by itself, so a change counts once two polls agree on it.
    const isSteady = isDeepStrictEqual(reading, previous);
    previous = reading;
    if (!isSteady || isDeepStrictEqual(reading, settled)) return;
    settled = reading;
    try {
      onRules(rulesIn(reading, file, known));
      counters.add('matchmaking_reloads');
      log.info({ file }, 'the matchmaking rules changed');
    } catch (error) {
      counters.drop('bad-matchmaking-file');
      const place = error instanceof Error && error.cause instanceof RulesError ? error.cause : undefined;
      // The log hides any field that is named `key`.
      log.error(
        { file, line: place?.line, setting: place?.key, problem: errorMessage(error) },
        'the matchmaking file was refused; the last good rules stay in force',
      );
    }
  }

  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}

function read(file: string): Promise<Reading> {
  return readYamlText(file, 'matchmaking file').catch((error: unknown) => new UsageError(errorMessage(error)));
}

function rulesIn(reading: Reading, file: string, known: KnownNames): Rules {
  if (typeof reading !== 'string') throw reading;
  return asUsage(() => parseRules(reading, known), `${file}, `);
}
