// Finds the engine's functions: by words, or by the code around a cursor.
import type { Declaration } from "../../protocol";
import { folded } from "../words";

/** Whether this is the function's whole name, or for a method `:name`. */
export function isNamed({ name }: Declaration, wanted: string): boolean {
  return name === wanted || (wanted.startsWith(":") && name.endsWith(wanted));
}

/** Those that hold every word: first the one of that name, then those that have the words in their name. */
export function search(functions: Declaration[], typed: string): Declaration[] {
  const words = folded(typed).split(/\s+/).filter(Boolean);
  const holds = (text: string) => words.every((word) => folded(text).includes(word));
  const rank = (one: Declaration) => {
    if (isNamed(one, typed.trim())) return 0;
    return holds(one.name) ? 1 : 2;
  };
  const found = functions.filter(({ signature, about, options }) => holds([signature, about, ...options].join(" ")));
  return found.sort((a, b) => rank(a) - rank(b));
}

/** The names that end a piece of code: `gfx.circle`, `:add` for `world:add`, or a plain word. */
function lastName(code: string): string {
  return code.match(/(?::\w+|[\w.]+)\s*$/)?.[0].trim() ?? "";
}

/** The name under the cursor, then those of the calls that it is within, from the innermost, then the line's others. */
function namesAround(line: string, column: number): string[] {
  const before = line.slice(0, column);
  const restOfWord = line.slice(column).match(/^\w*(?:\.\w+)*/)?.[0] ?? "";
  const calls: string[] = [];
  for (const { 0: sign, index } of before.matchAll(/"[^"]*"?|'[^']*'?|[(){}]/g)) {
    if ("({".includes(sign)) calls.unshift(lastName(before.slice(0, index)));
    else if (")}".includes(sign)) calls.shift();
  }
  const others = line.match(/(?::\w+|[\w.]+)(?=\s*[({"'])/g) ?? [];
  return [lastName(before + restOfWord), ...calls, ...others];
}

/** What to search for, if the cursor is after `gfx.`, or on a line that calls a function of the engine's. */
export function subjectAt(functions: Declaration[], line: string, column: number): string | undefined {
  const isStart = (name: string) => name.includes(".") && functions.some((one) => one.name.startsWith(name));
  return namesAround(line, column).find((name) => isStart(name) || functions.some((one) => isNamed(one, name)));
}
