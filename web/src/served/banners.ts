// What the page has to say about its folder, in a strip that takes neither the focus nor a key.
import { button, element, tr } from "../page";
import type { DiskFolder } from "./disk";

export interface Banner {
  text: string;
  /** Whether something is not saved for as long as it shows. Any other can be dismissed. */
  isFault?: boolean;
  /** Each also removes the banner. */
  actions?: { label: string; act: () => void }[];
}

/** How many files a banner names. */
const MOST_NAMED = 4;

export class Banners {
  readonly element = element("div", { className: "banners", role: "status" });
  readonly #shown = new Map<string, { text: string; row: HTMLElement }>();

  /** In place of the last one about the same topic. One that was dismissed stays away until its text changes. */
  show(topic: string, banner: Banner | undefined): void {
    const last = this.#shown.get(topic);
    if (last?.text === banner?.text) return;
    last?.row.remove();
    this.#shown.delete(topic);
    if (!banner) return;
    const { text, isFault = false, actions = [] } = banner;
    const row = element("div", { className: isFault ? "fault" : "" }, element("p", {}, text));
    for (const { label, act } of isFault ? actions : [...actions, { label: "OK", act() {} }]) {
      const press = () => {
        row.remove();
        act();
      };
      row.append(button(label, press));
    }
    this.#shown.set(topic, { text, row });
    this.element.append(row);
  }

  /** The same for an event, which is worth telling each time. */
  tell(topic: string, banner: Banner): void {
    this.show(topic, undefined);
    this.show(topic, banner);
  }

  /** `whenGone` says how to bring the server back. */
  showState(disk: DiskFolder, whenGone: string): void {
    this.show("gone", disk.isGone ? { text: whenGone, isFault: true } : undefined);
    this.show("problem", disk.problem && !disk.isGone ? { text: disk.problem, isFault: true } : undefined);
    this.show("refused", refusals(disk));
  }
}

function refusals(disk: DiskFolder): Banner | undefined {
  const reasons = [...new Set(disk.refused.values())].filter((reason) => reason !== disk.problem);
  if (reasons.length === 0 || disk.isGone) return undefined;
  const kept = tr("Ce navigateur garde le changement, et réessaie.", "This browser keeps the change, and tries again.");
  return {
    text: [...reasons.slice(0, MOST_NAMED), kept].join(" "),
    isFault: true,
    actions: [{ label: tr("Abandonner le changement", "Give up the change"), act: () => disk.giveUpRefused() }],
  };
}

export function leftOut(paths: string[]): Banner | undefined {
  if (paths.length === 0) return undefined;
  const names = paths.slice(0, MOST_NAMED).join(", ") + (paths.length > MOST_NAMED ? "…" : "");
  return {
    text: tr(
      `Pas dans l'atelier : ${names} (plus de 64 Mo, illisible, ou un lien qui sort du dossier).`,
      `Not in the workshop: ${names} (over 64 MB, unreadable, or a link that leads out of the folder).`,
    ),
  };
}
