import { expect, test } from 'vitest';
import { makeReport } from '../report/report.ts';
import { parseThreshold } from '../report/thresholds.ts';
import { processOf, runOf } from '../testing/records.ts';
import { reportPage } from './page.ts';

test('the page shows the outcome, the thresholds and the plots, and needs nothing else', () => {
  const page = reportPage(makeReport([runOf('east')], ['snapshotHz.min>25', 'dropped==0'].map(parseThreshold)));
  expect(page).toMatch(/Failed.*MISSED.*snapshotHz\.min&#62;25.*was 20.*met.*dropped==0/s);
  const drawn = page.split('<figure>').filter((figure) => !figure.includes('No samples'));
  expect(drawn.flatMap((figure) => /aria-label="(.*?)"/.exec(figure)?.[1] ?? [])).toEqual([
    ...['Connected', 'Snapshot rate', 'Bandwidth down', 'Longest gap', 'Missed inputs', 'The bots&#39; own CPU'],
    'Rates across bots',
  ]);
  expect(page).not.toMatch(/<script|<link|src=|href=|url\(|@import|NaN|Infinity|undefined/);
});

test('text from a report stays text', () => {
  const odd = `<img alt="x">&'`;
  const attendance = { ...processOf().attendance, droppedReasons: { [odd]: 1 } };
  const process = processOf({ udp: odd, drops: { [odd]: 999 }, attendance });
  const page = reportPage(makeReport([runOf(odd, [process], { scenario: odd })]));
  expect(page).toContain('<h1>Load test: &#60;img alt=&#34;x&#34;&#62;&#38;&#39;</h1>');
  expect(page).not.toContain('<img');
});

test('a run that measured nothing still has a page', () => {
  const page = reportPage(
    makeReport([runOf('a', [processOf({ timeline: { leadSeconds: 0, spans: [] } }, { seconds: 0 })])]),
  );
  expect(page).toContain('No samples');
  expect(page).not.toMatch(/NaN|Infinity/);
});
