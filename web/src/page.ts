// Small things that every part of a page needs.
import { button, element } from "../dom.js";
import type { Bytes } from "./protocol";

export { button, element };

export const query = new URLSearchParams(location.search);

export const lang: "fr" | "en" = (query.get("lang") ?? navigator.language).startsWith("fr") ? "fr" : "en";

export function tr(fr: string, en: string): string {
  return lang === "fr" ? fr : en;
}

/** What the engine could not do, in words for the user. Any other error is a fault of the page. */
export class Refusal extends Error {}

export function languageButton(): HTMLElement {
  const translate = () => {
    query.set("lang", tr("en", "fr"));
    location.search = query.toString();
  };
  return Object.assign(button(tr("English", "Français"), translate, "quiet"), { lang: tr("en", "fr") });
}

/** For a button that would next act on something else: the second half of a double click does nothing. */
export function onceOnly(made: HTMLButtonElement): HTMLButtonElement {
  const dropRepeat = (event: MouseEvent) => {
    if (event.detail > 1) event.stopImmediatePropagation();
  };
  made.addEventListener("click", dropRepeat, { capture: true });
  return made;
}

export function download(name: string, bytes: Bytes): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Shows a message along the bottom of the page, until it is dismissed. */
export function tell(message: unknown): void {
  const text = message instanceof Error ? message.message : String(message);
  const notice = element("div", { id: "notice", role: "alert" }, element("span", {}, text));
  notice.append(button("OK", () => notice.remove()));
  document.getElementById("notice")?.remove();
  document.body.append(notice);
}

/** The waiting screen keeps its title, and stops promising that something is coming. */
function showFailure(error: unknown): void {
  document.getElementById("progress")?.remove();
  document.getElementById("patience")?.remove();
  // A page that is opened from a disk is not told of an unhandled rejection.
  tell(error);
  if (!(error instanceof Refusal)) throw error;
}

/** Calls `start` with the page's waiting screen, which is then its own to remove, unless the browser is too old. */
export function openPage(styles: string[], start: (waiting: HTMLElement) => Promise<void>): void {
  const waiting = document.getElementById("waiting");
  if (!parts.usable || !waiting) return;
  document.documentElement.lang = lang;
  document.head.append(element("style", {}, ...styles));
  addEventListener("unhandledrejection", (event) => {
    tell(event.reason);
    if (event.reason instanceof Refusal) event.preventDefault();
  });
  start(waiting).catch(showFailure);
}

/** Replaces the page's waiting screen with what `build` returns, unless the browser is too old. */
export function mount(styles: string[], build: () => Promise<Node>): void {
  openPage(styles, async (waiting) => waiting.replaceWith(await build()));
}
