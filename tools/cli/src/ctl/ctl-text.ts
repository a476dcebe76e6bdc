import {
  fromFacts,
  type Config,
  type Fact,
  type GetPlayerResponse,
  type Process,
  type StatusResponse,
} from '@fraynet/cluster';
import { escapeControls } from '@fraynet/telemetry/adapters';
import { formatTable } from '@fraynet/text';

/** What an action prints, without --json and with it. */
export interface Outcome {
  readonly text: string;
  /** Absent if the text is JSON already. */
  readonly json?: object;
}

export function statusText({ processes, silent }: StatusResponse): string {
  return safeTable([
    ['id', 'state', 'host', 'pid', 'details'],
    ...processes.map((one) => [
      one.id,
      stateOf(one),
      one.host,
      String(one.pid),
      factsText([...one.gauges, ...one.facts]),
    ]),
    ...silent.map((id) => [id, 'no answer', '-', '-', '']),
  ]);
}

export function playerText({ views }: GetPlayerResponse): string {
  return safeTable([['process', 'details'], ...views.map(({ processId, facts }) => [processId, factsText(facts)])]);
}

export function configText({ settings }: Config): string {
  const rows = settings.map(({ name, value, range, help }) => [name, value || '(as started)', range, help]);
  return safeTable([['setting', 'value', 'range', 'meaning'], ...rows]);
}

function stateOf({ ready, draining }: Process): string {
  if (draining) return 'draining';
  return ready ? 'ready' : 'not ready';
}

function factsText(facts: readonly Fact[]): string {
  return Object.entries(fromFacts(facts))
    .map(([name, value]) => {
      if (typeof value === 'number') return `${name}=${Number(value.toFixed(2))}`;
      return `${name}=${/^\S+$/.test(String(value)) ? String(value) : JSON.stringify(value)}`;
    })
    .join(' ');
}

/** Facts can hold what players wrote. */
function safeTable(rows: readonly string[][]): string {
  return formatTable(rows.map((row) => row.map((cell) => escapeControls(cell))));
}
