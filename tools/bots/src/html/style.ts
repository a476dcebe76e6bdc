import { html } from './markup.ts';

// prettier-ignore
export const STYLE = html`<style>
  :root {
    color-scheme: light dark;
    --page: #f4f5f8; --card: #fff; --ink: #1b2130; --dim: #626b80; --rule: #e2e5ec;
    --good: #14804a; --bad: #c62f3b; --warn: #a86400; --s0: #2f6fed; --s1: #e8822a; --s2: #12a594;
  }
  @media (prefers-color-scheme: dark) {
    :root {
      --page: #0f131b; --card: #181e2a; --ink: #e7eaf1; --dim: #97a0b5; --rule: #2a3243;
      --good: #4cc98a; --bad: #ff7480; --warn: #f2b552; --s0: #6b9dff; --s1: #f5a35c; --s2: #3fd0bf;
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
  header p, small, i, th, .legend, .empty { color: var(--dim); font-style: normal; font-weight: 400; }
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
  .legend { margin-bottom: 4px; font-size: 12px; }
  .legend span::before { content: ''; display: inline-block; width: 12px; height: 3px; margin: 0 5px 3px 0; background: var(--series); }
  .legend span { margin-right: 12px; }
  .s0 { --series: var(--s0); }
  .s1 { --series: var(--s1); }
  .s2 { --series: var(--s2); }
  .empty { margin: 64px 0; text-align: center; }
  svg { display: block; width: 100%; }
  text { fill: var(--dim); font-size: 11px; }
  .x { text-anchor: middle; }
  .y { text-anchor: end; dominant-baseline: middle; }
  .grid { stroke: var(--rule); }
  .shade { fill: var(--dim); opacity: 0.1; }
  .line { fill: none; stroke: var(--series); stroke-width: 2; stroke-linejoin: round; stroke-linecap: round; }
  .table { padding-block: 4px; overflow-x: auto; }
  table { width: 100%; border-collapse: collapse; }
  th, td { padding: 6px 16px 6px 0; text-align: left; overflow-wrap: normal; }
  tr + tr { border-top: 1px solid var(--rule); }
  code { font: 13px ui-monospace, monospace; }
</style>`;
