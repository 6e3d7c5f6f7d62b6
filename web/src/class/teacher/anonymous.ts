// Takes a pupil's name out of their files, before the room sees them.
import type { Files } from "../../protocol";
import { decode, encode } from "../../text";
import { folded } from "../../workshop/words";

/** A long comment or text, a line's comment, or a quoted text. */
const LUA_PROSE = /(?:--)?\[(=*)\[[\s\S]*?(?:\]\1\]|$)|--.*|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;
const YAML_PROSE = /(?<!\S)#.*/g;
const AUTHORS = /^([ \t]*(?:--+|#)?[ \t]*(?:auteurs?|autrices?|authors?|noms?|names?)[ \t\u00a0]*:).+$/gim;
const WORD = /[\p{L}\p{M}]+/gu;
/** Those of a name that are also ordinary words. */
const PARTICLES = ["et", "and", "de", "du", "des", "la", "le", "van", "von", "da", "di", "el", "al"];
const BLANK = "…";

/** The code does what it did: variables stay, as does a text in small letters, such as the colour "rose". */
export function withoutName(source: string, isLua: boolean, name: string): string {
  const words = (name.match(WORD) ?? []).map(folded).filter((word) => word.length > 1 && !PARTICLES.includes(word));
  const hide = (prose: string) => {
    const isComment = /^(--|#)/.test(prose);
    const isName = (word: string) => words.includes(folded(word)) && (isComment || word !== word.toLowerCase());
    const unsigned = isComment ? prose.replace(AUTHORS, `$1 ${BLANK}`) : prose;
    return unsigned.replace(WORD, (word) => (isName(word) ? BLANK : word));
  };
  return source.replace(isLua ? LUA_PROSE : YAML_PROSE, hide);
}

export function anonymous(files: Files, name: string): Files {
  const changed = Object.entries(files).map(([path, bytes]) => {
    const isLua = path.endsWith(".lua");
    return [path, isLua || path.endsWith(".yaml") ? encode(withoutName(decode(bytes), isLua, name)) : bytes];
  });
  return Object.fromEntries(changed);
}
