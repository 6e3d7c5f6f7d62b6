// A text as it is written in a script.

/** For use between double quotes. */
export const luaEscaped = (text: string): string => text.replace(/["\\]/g, "\\$&");

export const luaString = (text: string): string => `"${luaEscaped(text)}"`;
