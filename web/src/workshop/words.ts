// How a moment, a size and a sentence with code in it are shown, and the form in which two words are compared.
import { element, lang, tr } from "../page";

/** Without capitals or accents. */
export function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** `time` is in milliseconds. */
export function timeInWords(time: number, timeStyle: "short" | "medium" = "short"): string {
  const locale = navigator.language.startsWith(lang) ? navigator.language : lang;
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  const day = isToday ? tr("aujourd'hui", "today") : date.toLocaleDateString(locale, { dateStyle: "medium" });
  return `${day}, ${date.toLocaleTimeString(locale, { timeStyle })}`;
}

export function sizeInWords(bytes: number): string {
  const number = (value: number) => value.toLocaleString(lang, { maximumFractionDigits: 1 });
  if (bytes < 1000) return tr(`${bytes} octets`, `${bytes} bytes`);
  if (bytes < 1 << 20) return `${number(bytes / 1024)} ${tr("ko", "KB")}`;
  return `${number(bytes / (1 << 20))} ${tr("Mo", "MB")}`;
}

/** What is between backquotes is shown as code. */
export function withCode(text: string): (Node | string)[] {
  return text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
}
