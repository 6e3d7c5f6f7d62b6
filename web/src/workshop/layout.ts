// How the user has arranged the panes, as this browser remembers it.

const KEY = "engine layout";
const VERSION = 1;

type Setting = number | boolean | string;

function load(): Record<string, unknown> {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    return stored.version === VERSION ? stored : {};
  } catch {
    return {};
  }
}

const settings = load();

export function recall(name: string): unknown {
  return settings[name];
}

/** With no value, forgets it. */
export function remember(name: string, value?: Setting): void {
  settings[name] = value;
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...settings, version: VERSION }));
  } catch {
    // A browser that stores nothing keeps the layout until the page is closed.
  }
}
