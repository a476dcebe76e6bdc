export const LIVE_STYLE = `
aside { position: fixed; top: 14px; bottom: 14px; display: flex; flex-direction: column; gap: 10px; pointer-events: none; }
aside .panel { pointer-events: auto; }
aside .panel:last-child { margin-top: auto; }
#left { left: 14px; width: 210px; }
#right { right: 14px; width: 250px; }
.row { display: flex; align-items: center; gap: 8px; min-height: 20px; white-space: nowrap; }
.row b { margin-left: auto; font-weight: 600; }
.row i { flex: none; width: 8px; height: 8px; border-radius: 50%; background: currentColor; box-shadow: 0 0 6px; }
label.row { min-height: 26px; }
label.row span, label.row b { flex: 0 0 50px; text-align: left; }
label.row b { text-align: right; }
label.row input { flex: 1; min-width: 0; }
#name { overflow: hidden; color: inherit; font-size: 14px; letter-spacing: 0; text-overflow: ellipsis; text-transform: none; }
#traffic { display: block; width: 220px; height: 84px; margin-bottom: 6px; }
#minimap { display: block; width: 180px; height: 180px; border-radius: 5px; }
footer.panel { position: fixed; bottom: 14px; left: 50%; display: flex; gap: 16px; padding: 7px 12px; translate: -50%; pointer-events: none; }
form.panel { position: fixed; top: 50%; left: 50%; display: grid; gap: 12px; width: min(380px, 92vw); padding: 26px; translate: -50% -50%; font-size: 13px; }
form input { flex: 1; min-width: 0; }
#message { color: var(--accent); overflow-wrap: anywhere; }
#message:empty { display: none; }
@media (max-width: 920px) { footer.panel { display: none; } }
@media (max-height: 520px) { #left .panel:last-child { display: none; } }
`;
