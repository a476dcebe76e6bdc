import { isRecord, shapeOf, type GameLayout } from '@fraynet/schema';
import { parseJson } from '../region/plain-entity.ts';

/**
 * What a replay's numbers mean, by the path of each part of the game. The layout's own hashes would not do: they say
 * nothing of what differs, and may change with the wire from one release to the next.
 */
export function gameShapes(layout: GameLayout): Record<string, string> {
  const { tickHz, sendHz, regions, map, input, kinds } = layout;
  const shapes: Record<string, string> = {
    tickHz: String(tickHz),
    sendHz: String(sendHz),
    regions: JSON.stringify(regions.describe()),
    map: map?.hash ?? '',
    input: shapeOf(input),
  };
  // Rows name these by their places, which are therefore part of the shape.
  for (const { name, index, struct } of kinds.list) shapes[`entities.${name}`] = `${index} ${shapeOf(struct)}`;
  for (const section of ['commands', 'events', 'timers', 'tasks', 'effects', 'transfers'] as const)
    for (const { name, index, payload } of layout[section].list)
      shapes[`${section}.${name}`] = `${index} ${shapeOf(payload.field)}`;
  for (const section of ['commands', 'tasks'] as const)
    for (const { name, result } of layout[section].list) shapes[`${section}.${name}`] += ` ${shapeOf(result.field)}`;
  return shapes;
}

/** The paths at which a game differs from the one that `Head.game` describes. */
export function unlikeParts(layout: GameLayout, recordedJson: string): string[] {
  const parsed = parseJson(recordedJson);
  const recorded = isRecord(parsed) ? parsed : {};
  const own = gameShapes(layout);
  return [...new Set([...Object.keys(recorded), ...Object.keys(own)])].filter((path) => recorded[path] !== own[path]);
}
