// Answers that the browser keeps for the next time, whatever the project.
import { BrowserFolder } from "../storage";
import { decode, encode } from "../text";

type Question = "pupil" | "workshop";

let opened: Promise<BrowserFolder> | undefined;

export interface Remembered {
  text: string;
  keep(text: string): void;
}

export async function remembered(question: Question): Promise<Remembered> {
  opened ??= BrowserFolder.open("answers");
  const folder = await opened;
  return {
    text: decode(folder.files[question] ?? new Uint8Array()),
    keep: (text) => folder.change({ [question]: encode(text) }),
  };
}
