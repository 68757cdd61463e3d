export const STYLES = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif;
  --muted: light-dark(#655a4e, #b9ad9e); --line: light-dark(#e2d7c6, #3d342b); --card: light-dark(#fff, #241d17);
  color: light-dark(#2a2018, #f3ebdf); background: light-dark(#faf5ec, #18130f); }
body { display: flex; flex-wrap: wrap; gap: 1rem 3rem; justify-content: center; margin: 1rem; }
nav { display: flex; flex-wrap: wrap; gap: 0.4rem 1rem; }
main { flex: 0 1 52rem; min-width: 0; }
@media (min-width: 68rem) { nav { position: sticky; top: 2rem; flex-direction: column; align-self: start; margin-top: 2rem; } }
a { color: light-dark(#9c2a1c, #ffab91); }
h2 { margin-top: 3rem; }
h3, code, .type, .code { font-family: ui-monospace, monospace; overflow-wrap: anywhere; }
code, .type, .code { font-size: 0.875rem; }
h3 { margin: 0; font-size: 1rem; }
.method, dt, .note { color: var(--muted); }
.code { margin-right: 0.4rem; }
.note { font-family: system-ui, sans-serif; }
.note::before { content: '\\2014\\00a0'; }
article { margin: 1rem 0; padding: 1rem; border: 1px solid var(--line); border-radius: 0.75rem; background: var(--card); }
article p { margin: 0.5rem 0; }
dl { display: grid; grid-template-columns: 4rem minmax(0, 1fr); gap: 0.4rem 0.75rem; align-items: baseline; margin: 0; }
dd { margin: 0; }
.fields { margin: 0; padding-left: 1rem; list-style: none; }
table { width: 100%; margin-bottom: 2rem; border-collapse: collapse; }
th, td { padding: 0.4rem 0.5rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: baseline; }
td:first-child code { overflow-wrap: normal; }
:target:not(section) { outline: 2px solid var(--muted); }
`;
