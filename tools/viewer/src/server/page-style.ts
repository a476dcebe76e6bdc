/** The look that pages share: a canvas `#scene` that fills the window, with each `.panel` over it. */
export const PAGE_STYLE = `
* { box-sizing: border-box; margin: 0; }
[hidden] { display: none !important; }
:root { color-scheme: dark; --dim: #93a7b3; --accent: #ffc857; --line: rgb(255 255 255 / 10%); }
body {
  overflow: hidden; background: #0b161d; color: #e9f1f5; font-variant-numeric: tabular-nums;
  font: 12px/1.5 system-ui, "Segoe UI", Roboto, "DejaVu Sans", sans-serif;
}
body:not(:has(*)) { padding: 32px; font-size: 15px; }
#scene { position: fixed; inset: 0; width: 100%; height: 100%; cursor: crosshair; touch-action: none; }
.panel { padding: 12px 14px; border: 1px solid var(--line); border-radius: 10px; background: rgb(8 16 22 / 86%); }
h1 { font-size: 15px; letter-spacing: 0.2em; text-transform: uppercase; }
h2 { margin-bottom: 6px; color: var(--dim); font-size: 10px; letter-spacing: 0.14em; text-transform: uppercase; }
.dim { color: var(--dim); }
input, button, select { font: inherit; accent-color: var(--accent); }
input[type="text"] { padding: 9px 12px; border: 1px solid var(--line); border-radius: 7px; background: #060d12; }
button {
  padding: 9px 18px; border: 0; border-radius: 7px; background: var(--accent); color: #201600; font-weight: 700;
  cursor: pointer;
}
button:disabled { opacity: 0.5; cursor: progress; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
kbd { padding: 1px 6px; border: 1px solid var(--line); border-radius: 4px; background: #1b2a34; color: #e9f1f5; font: inherit; }
`;
