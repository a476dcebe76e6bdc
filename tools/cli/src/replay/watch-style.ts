/** The replay page's own CSS. */
export const WATCH_STYLE = `
#scene { cursor: grab; }
.panel { position: fixed; }
#about { top: 12px; left: 12px; max-width: min(460px, 50vw); }
#warnings { color: #ff9d8a; white-space: pre-wrap; overflow-wrap: anywhere; }
#selection { top: 12px; right: 12px; width: 300px; max-height: calc(100vh - 100px); overflow-y: auto; }
#selection pre { font: 11px/1.45 ui-monospace, "DejaVu Sans Mono", monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
#controls { right: 12px; bottom: 12px; left: 12px; display: flex; gap: 14px; align-items: center; padding: 8px 14px; }
#controls button { width: 78px; padding: 6px 0; }
#controls input { flex: 1; min-width: 0; }
#controls select { padding: 4px; border: 1px solid var(--line); border-radius: 7px; background: #060d12; }
#clock { white-space: nowrap; }
`;
