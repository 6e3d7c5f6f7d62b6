// A moment and a size, in words.
import { lang, tr } from "../page";

const locale = navigator.language.startsWith(lang) ? navigator.language : lang;

/** `time` is in milliseconds. */
export function when(time: number, timeStyle: "short" | "medium" = "short"): string {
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
