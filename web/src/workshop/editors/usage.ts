// The lines of Lua that use a file, and where they go in a game's script.

import { firstFree } from "../../names";
import { tr } from "../../page";

/** The functions that lines may go in, with their parameters. */
const CALLBACKS = { update: "dt", draw: "", key_pressed: "key" };
type Callback = keyof typeof CALLBACKS;

export interface Usage {
  /** For the top level. */
  top?: string[];
  /** For the start of a function, after it has cleared the screen. */
  first?: Partial<Record<Callback, string[]>>;
  /** For its end. */
  last?: Partial<Record<Callback, string[]>>;
  /** A line of `draw` that `last` takes the place of. It is kept as a comment. */
  replaces?: RegExp;
}

export interface Insertion {
  from: number;
  insert: string;
}

const callbacks = Object.keys(CALLBACKS) as Callback[];
const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

/** `wanted`, or with a number after it if the script has a variable of that name. */
export function freeName(script: string, wanted: string): string {
  const isTaken = (name: string) => new RegExp(`^(local )?(function )?${name}\\b`, "m").test(script);
  return firstFree(wanted, (number) => wanted + number, isTaken);
}

/** The name of the table that holds the player's position, if the script has one under a usual name. */
export function heroOf(script: string): string | undefined {
  return /^(?:local )?(hero|h[ée]ros|player|joueur) = \{\s*x = /m.exec(script)?.[1];
}

function bodyOf({ first, last }: Usage, name: Callback, between: string[] = []): string[] {
  const before = first?.[name] ?? [];
  const after = last?.[name] ?? [];
  return [...before, ...(before.length > 0 && after.length > 0 ? between : []), ...after];
}

function functionOf(name: Callback, body: string[]): string {
  return [`function ${name}(${CALLBACKS[name]})`, ...indented(body), "end"].join("\n");
}

/** As a script of its own. */
export function usageText(usage: Usage): string {
  const between = [tr("-- tes propres lignes", "-- your own lines")];
  const functions = callbacks.flatMap((name) => {
    const body = bodyOf(usage, name, between);
    return body.length > 0 ? [functionOf(name, body)] : [];
  });
  return [...(usage.top ? [usage.top.join("\n")] : []), ...functions].join("\n\n");
}

/** Where the body of a function of the top level starts and ends, and the name of its first parameter. */
function findBody(script: string, name: Callback): { start: number; end: number; parameter?: string } | undefined {
  // Between its first line and its `end` there are only indented lines, empty ones and comments.
  const found = new RegExp(`^(function ${name}\\s*\\((\\w*).*\\n)((?:(?:[ \\t].*|--.*)?\\n)*)end\\b`, "m").exec(script);
  if (!found || /\bend\s*$/.test(found[1] ?? "")) return;
  const start = found.index + (found[1]?.length ?? 0);
  return { start, end: start + (found[3]?.length ?? 0), parameter: found[2] };
}

/** What to add to the script, or nothing if it is not laid out plainly enough to tell. */
export function insertions(script: string, usage: Usage): Insertion[] | undefined {
  // Such a script is a module, or leaves its callbacks to scenes.
  if (/^return\b|\bscenes\./m.test(script)) return;
  const found: Insertion[] = [];
  const add = (from: number, lines: string[] = []) => {
    if (lines.length > 0) found.push({ from, insert: `${lines.join("\n")}\n` });
  };
  if (script !== "" && !script.endsWith("\n")) found.push({ from: script.length, insert: "\n" });
  // Above the first callback and its comment, and so below the variables that it uses.
  const firstCallback = /^(?:--.*\n)*function (?:init|update|draw|key_pressed)\b/m.exec(script)?.index;
  if (usage.top && firstCallback !== undefined) add(firstCallback, [...usage.top, ""]);
  else add(script.length, usage.top);
  for (const name of callbacks) {
    const lines = bodyOf(usage, name);
    if (lines.length === 0) continue;
    const body = findBody(script, name);
    if (!body) {
      if (new RegExp(`function ${name}\\b|^${name} =`, "m").test(script)) return;
      add(script.length, ["", functionOf(name, lines)]);
      continue;
    }
    const parameter = CALLBACKS[name];
    if (parameter && !body.parameter) return;
    const fitted = (lines: string[] = []) =>
      indented(lines).map((line) =>
        parameter ? line.replace(new RegExp(`\\b${parameter}\\b(?=[ ,)]|$)`, "g"), body.parameter ?? "") : line,
      );
    const text = script.slice(body.start, body.end);
    const clearing = /^ {2}gfx\.clear\b.*\n/m.exec(text);
    add(body.start + (clearing ? clearing.index + clearing[0].length : 0), fitted(usage.first?.[name]));
    const replaced = name === "draw" ? usage.replaces?.exec(text) : undefined;
    if (replaced) found.push({ from: body.start + replaced.index + 2, insert: "-- " });
    add(replaced ? body.start + replaced.index + replaced[0].length : body.end, fitted(usage.last?.[name]));
  }
  return found.sort((a, b) => a.from - b.from);
}
