import { figuresOf } from '../report/figures.ts';
import { failuresOf } from '../report/make-report.ts';
import { measuredTime } from '../report/mergeable.ts';
import type { BotReport } from '../report/report.ts';
import type { RunRecord } from '../report/run-record.ts';
import { percent, shown, summaryRows, verdictRow } from '../report/summary.ts';
import { html, type Markup } from './markup.ts';
import { distributionPlots, timePlots } from './plots.ts';
import { STYLE } from './style.ts';

/** The report as one page, which has no scripts and loads nothing. */
export function reportPage(report: BotReport): string {
  const processes = report.runs.flatMap((run) => run.processes);
  const failures = failuresOf(report);
  const title = `Load test: ${report.runs[0].setup.scenario}`;
  const [tone, outcome] = failures.length > 0 ? ['bad', 'Failed'] : ['good', 'Passed'];
  const figures = summaryRows(report).map(
    ([label, text]) =>
      html`<tr>
        <th>${label}</th>
        <td>${text}</td>
      </tr>`,
  );
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>${title}</title>
        ${STYLE}
      </head>
      <body>
        <header>
          <div>
            <h1>${title}</h1>
            <p>${description(report)}</p>
          </div>
          <b class="outcome ${tone}">${outcome}</b>
        </header>
        ${failures.map((text) => note('bad', 'Failed', text))}
        ${report.warnings.map((text) => note('warn', 'Warning', text))}
        <div class="tiles">${tiles(report)}</div>
        ${thresholds(report)}
        <h2>Over time <small>The shaded part is joining and warming up, which the figures leave out.</small></h2>
        <div class="plots">${timePlots(processes)}</div>
        <h2>Distributions <small>By percentile, over the measured time.</small></h2>
        <div class="plots">${distributionPlots(processes)}</div>
        ${table('Figures', figures)}
        ${table('Runs', [row('th', RUN_HEADINGS), ...report.runs.map((run) => row('td', runCells(run)))])}
      </body>
    </html>`.text;
}

function description({ count, seconds, runs }: BotReport): string {
  const { rttMs, jitterMs, lossRatio } = runs[0].setup;
  const faults = `${rttMs} ms RTT, ${jitterMs} ms jitter and ${Number((100 * lossRatio).toPrecision(6))}% loss added`;
  const network = rttMs + jitterMs + lossRatio > 0 ? faults : 'no faults added';
  return `${count} bots · ${shown(seconds, 1)} s measured · ${network} · ${startOf(runs[0])}`;
}

function note(tone: string, label: string, text: string): Markup {
  return html`<p class="note ${tone}"><b>${label}</b> <span>${text}</span></p>`;
}

function tiles(report: BotReport): Markup[] {
  const { snapshotHz, kbitDown, updateAgeMs, inputToAckMs } = report;
  return [
    ['Connected', `${report.connected}`, `of ${report.count}`, `${report.dropped} dropped`],
    ['Snapshots, p50', shown(snapshotHz.p50, 1), 'Hz', `min ${shown(snapshotHz.min, 1)}`],
    ['Bandwidth, p50', shown(kbitDown.p50), 'kbit/s', `max ${shown(kbitDown.max)}`],
    ['Age of closest 16, p99', shown(updateAgeMs.closest16.p99), 'ms', `all ${shown(updateAgeMs.all.p99)}`],
    ['Input to ack, p99', shown(inputToAckMs.p99), 'ms', `p50 ${shown(inputToAckMs.p50)}`],
    ['Missed inputs', shown(percent(report.missedInputRatio), 2), '%', `longest gap ${shown(report.longestGapMs)} ms`],
  ].map(
    ([label, value, unit, more]) =>
      html`<div class="tile"><small>${label}</small><b>${value}</b> <i>${unit}</i><small>${more}</small></div>`,
  );
}

function thresholds(report: BotReport): Markup | [] {
  const rows = report.thresholds.map((verdict) => {
    const [outcome, expect, actual] = verdictRow(verdict);
    return html`<tr>
      <td class="${verdict.passed ? 'good' : 'bad'}"><b>${outcome}</b></td>
      <td><code>${expect}</code></td>
      <td>${actual}</td>
    </tr>`;
  });
  return rows.length > 0 ? table('Thresholds', rows) : [];
}

const RUN_HEADINGS = ['host', 'measured from', 'bots', 'processes', 'cores', 'busy (%)', 'longest stall (ms)'];

function runCells(run: RunRecord): string[] {
  const { count, tester } = figuresOf(run.processes);
  const effort = [shown(tester.cpuCores, 2), shown(percent(tester.busyRatio)), shown(tester.longestStallMs)];
  return [run.host, startOf(run), `${count}`, `${tester.processes}`, ...effort];
}

function startOf(run: RunRecord): string {
  const { startUnixMs } = measuredTime(run) ?? run.processes[0];
  return new Date(startUnixMs).toISOString().replace(/T(.*)\.\d+Z/, ' $1 UTC');
}

function row(cell: 'th' | 'td', texts: readonly string[]): Markup {
  return html`<tr>
    ${texts.map((text) => (cell === 'th' ? html`<th>${text}</th>` : html`<td>${text}</td>`))}
  </tr>`;
}

function table(heading: string, rows: readonly Markup[]): Markup {
  return html`<h2>${heading}</h2>
    <div class="table">
      <table>
        ${rows}
      </table>
    </div>`;
}
