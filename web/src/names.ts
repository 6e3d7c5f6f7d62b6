// Names of files, projects and layers, as the pages make them up.

/** The first name that is not taken, among `wanted`, `numbered(2)`, `numbered(3)` and so on. */
export function firstFree(
  wanted: string,
  numbered: (number: number) => string,
  isTaken: (name: string) => boolean,
): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = numbered(number);
  return name;
}

export const capitalised = (name: string): string => name.replace(/^./, (first) => first.toUpperCase());
