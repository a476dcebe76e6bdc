// A load test's report as a page of HTML.
import { figuresOf } from '../report/figures.ts';
import { failuresOf, measuredTime, type BotReport } from '../report/report.ts';
import type { RunRecord } from '../report/run-record.ts';
import { percent, fixed, summaryRows, verdictRow } from '../report/summary.ts';
import { distributionPlots, timePlots } from './report-plots.ts';
import { html, PLOT_STYLE, type Drawing, type Markup } from './svg-plot.ts';

/** The report as one page, which has no scripts and loads nothing. */
export function reportPage(report: BotReport): string {
  const processes = report.runs.flatMap((run) => run.processes);
  const failures = failuresOf(report);
  const title = `Load test: ${report.runs[0].setup.scenario}`;
  const [tone, outcome] = failures.length > 0 ? ['bad', 'Failed'] : ['good', 'Passed'];
  const figures = summaryRows(report).map(([label, text]) => row([html`<i>${label}</i>`, text]));
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>${title}</title>
        ${STYLE}${PLOT_STYLE}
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
        <div class="plots">${timePlots(processes).map(figure)}</div>
        <h2>Distributions <small>By percentile, over the measured time.</small></h2>
        <div class="plots">${distributionPlots(processes).map(figure)}</div>
        ${table('Figures', figures)}
        ${table('Runs', [row(RUN_HEADINGS, 'th'), ...report.runs.map((run) => row(runCells(run)))])}
      </body>
    </html>`.text;
}

function description({ count, seconds, runs }: BotReport): string {
  const { rttMs, jitterMs, lossRatio } = runs[0].setup;
  const faults = `${rttMs} ms RTT, ${jitterMs} ms jitter and ${Number((100 * lossRatio).toPrecision(6))}% loss added`;
  const network = rttMs + jitterMs + lossRatio > 0 ? faults : 'no faults added';
  return `${count} bots · ${fixed(seconds, 1)} s measured · ${network} · ${startOf(runs[0])}`;
}

function figure({ svg }: Drawing): Markup {
  return html`<figure>${svg}</figure>`;
}

function note(tone: string, label: string, text: string): Markup {
  return html`<p class="note ${tone}"><b>${label}</b> <span>${text}</span></p>`;
}

function tiles(report: BotReport): Markup[] {
  const { snapshotHz, kbitDown, updateAgeMs, inputToAckMs } = report;
  return [
    ['Connected', `${report.connected}`, `of ${report.count}`, `${report.dropped} dropped`],
    ['Snapshots, p50', fixed(snapshotHz.p50, 1), 'Hz', `min ${fixed(snapshotHz.min, 1)}`],
    ['Bandwidth, p50', fixed(kbitDown.p50), 'kbit/s', `max ${fixed(kbitDown.max)}`],
    ['Age of closest 16, p99', fixed(updateAgeMs.closest16.p99), 'ms', `all ${fixed(updateAgeMs.all.p99)}`],
    ['Input to ack, p99', fixed(inputToAckMs.p99), 'ms', `p50 ${fixed(inputToAckMs.p50)}`],
    ['Missed inputs', fixed(percent(report.missedInputRatio), 2), '%', `longest gap ${fixed(report.longestGapMs)} ms`],
  ].map(
    ([label, value, unit, more]) =>
      html`<div class="tile"><small>${label}</small><b>${value}</b> <i>${unit}</i><small>${more}</small></div>`,
  );
}

function thresholds(report: BotReport): Markup | [] {
  const rows = report.thresholds.map((verdict) => {
    const [outcome, expect, actual] = verdictRow(verdict);
    const tone = verdict.passed ? 'good' : 'bad';
    return row([html`<b class="${tone}">${outcome}</b>`, html`<code>${expect}</code>`, actual]);
  });
  return rows.length > 0 ? table('Thresholds', rows) : [];
}

const RUN_HEADINGS = ['host', 'measured from', 'bots', 'processes', 'cores', 'busy (%)', 'longest stall (ms)'];

function runCells(run: RunRecord): string[] {
  const { count, tester } = figuresOf(run.processes);
  const effort = [fixed(tester.cpuCores, 2), fixed(percent(tester.busyRatio)), fixed(tester.longestStallMs)];
  return [run.host, startOf(run), `${count}`, `${tester.processes}`, ...effort];
}

function startOf(run: RunRecord): string {
  const { startUnixMs } = measuredTime(run) ?? run.processes[0];
  return new Date(startUnixMs).toISOString().replace(/T(.*)\.\d+Z/, ' $1 UTC');
}

function row(cells: readonly (Markup | string)[], tag = 'td'): Markup {
  // prettier-ignore
  return html`<tr>${cells.map((cell) => html`<${tag}>${cell}</${tag}>`)}</tr>`;
}

function table(title: string, rows: readonly Markup[]): Markup {
  return html`<h2>${title}</h2>
    <div class="table">
      <table>
        ${rows}
      </table>
    </div>`;
}

// prettier-ignore
const STYLE = html`<style>
  :root {
    color-scheme: light dark;
    --page: #f4f5f8; --card: #fff; --ink: #1b2130; --dim: #626b80; --rule: #e2e5ec;
    --good: #14804a; --bad: #c62f3b; --warn: #a86400;
  }
  @media (prefers-color-scheme: dark) {
    :root {
      --page: #0f131b; --card: #181e2a; --ink: #e7eaf1; --dim: #97a0b5; --rule: #2a3243;
      --good: #4cc98a; --bad: #ff7480; --warn: #f2b552;
    }
  }
  * { box-sizing: border-box; }
  body {
    max-width: 1280px; margin: 0 auto; padding: 32px 24px; background: var(--page); color: var(--ink);
    font: 14px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere;
  }
  h1 { margin: 0; font-size: 26px; letter-spacing: -0.02em; }
  h2 { margin: 28px 0 10px; font-size: 16px; }
  h2 small { margin-left: 6px; font-size: 13px; }
  header { display: flex; justify-content: space-between; align-items: center; gap: 16px; margin-bottom: 18px; }
  header p { margin: 2px 0 0; }
  header p, small, i, th { color: var(--dim); font-style: normal; font-weight: 400; }
  .good { color: var(--good); }
  .bad { color: var(--bad); }
  .warn { color: var(--warn); }
  .outcome { flex: none; padding: 6px 18px; border: 2px solid; border-radius: 99px; font-size: 16px; }
  figure, .tile, .note, .table { padding: 12px 16px; border: 1px solid var(--rule); border-radius: 10px; background: var(--card); }
  .note { margin: 0 0 10px; border-left: 4px solid; }
  .note span { color: var(--ink); }
  .tiles, .plots { display: grid; gap: 12px; }
  .tiles { grid-template-columns: repeat(auto-fit, minmax(165px, 1fr)); }
  .plots { grid-template-columns: repeat(auto-fill, minmax(min(340px, 100%), 1fr)); }
  .tile small { display: block; font-size: 12px; }
  .tile b { font-size: 26px; font-weight: 650; }
  figure { margin: 0; }
  svg { display: block; width: 100%; height: auto; }
  .table { padding-block: 4px; overflow-x: auto; }
  table { width: 100%; border-collapse: collapse; }
  th, td { padding: 6px 16px 6px 0; text-align: left; overflow-wrap: normal; }
  tr + tr { border-top: 1px solid var(--rule); }
  code { font: 13px ui-monospace, monospace; }
</style>`;
