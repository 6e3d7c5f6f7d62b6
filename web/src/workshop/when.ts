// A moment in words.
import { lang, tr } from "../page";

const locale = navigator.language.startsWith(lang) ? navigator.language : lang;

/** `time` is in milliseconds. */
export function when(time: number, timeStyle: "short" | "medium" = "short"): string {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  const day = isToday ? tr("aujourd'hui", "today") : date.toLocaleDateString(locale, { dateStyle: "medium" });
  return `${day}, ${date.toLocaleTimeString(locale, { timeStyle })}`;
}
