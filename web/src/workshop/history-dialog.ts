// The dialog from which an earlier or deleted file comes back.
import { diffLines } from "diff";
import { sameBytes } from "../bytes";
import { Dialog, submitButton } from "../dialog";
import { element, tr } from "../page";
import type { Bytes } from "../protocol";
import { decode } from "../text";
import type { Bench } from "./bench";
import { choices } from "./choices";
import { isBrowserPicture, sortOf } from "./endings";
import type { Cause, Version } from "./history";
import type { Project } from "./project";
import { changeWithUndo } from "./undoing";
import { switchingOn, variantOf } from "./variants";
import { sizeInWords, timeInWords } from "./words";

const CAUSES: Record<Cause, string> = {
  edited: tr("Avant une modification", "Before an edit"),
  replaced: tr("Avant d'être remplacé", "Before it was replaced"),
  deleted: tr("Avant d'être effacé", "Before it was deleted"),
  restored: tr("Avant un retour en arrière", "Before going back"),
};
/** In lines: those shown around a difference, and in all. */
const CONTEXT = 3;
const MOST_LINES = 2000;
/** Texts that differ by more lines than this are shown whole, one after the other. */
const MOST_EDITS = 1000;

function differences(now: string, then: string): HTMLElement[] {
  const whole = [
    { value: then, added: true, removed: false },
    { value: now, added: false, removed: true },
  ];
  const parts = diffLines(now, then, { maxEditLength: MOST_EDITS, stripTrailingCr: true, ignoreNewlineAtEof: true });
  const lines = (parts ?? whole).flatMap(({ value, added, removed }, index, { length: count }) => {
    let tag: "ins" | "del" | "span" = "span";
    if (added) tag = "ins";
    else if (removed) tag = "del";
    const all = value.replace(/\n$/, "").split("\n");
    const line = (text: string) => element(tag, {}, text);
    const head = index > 0 ? CONTEXT : 0;
    const tail = index < count - 1 ? CONTEXT : 0;
    const skipped = all.length - head - tail;
    if (tag !== "span" || count === 1 || skipped < 2) return all.slice(0, MOST_LINES).map(line);
    const gap = element("i", {}, tr(`… ${skipped} lignes identiques`, `… ${skipped} lines are the same`));
    return [...all.slice(0, head).map(line), gap, ...all.slice(head + skipped).map(line)];
  });
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), element("i", {}, "…")] : lines;
}

function figure(path: string, bytes: Bytes, caption: string): HTMLElement {
  const isShown = isBrowserPicture(path);
  const picture =
    isShown && element("img", { src: URL.createObjectURL(new Blob([bytes])), alt: `${path}, ${caption}` });
  if (picture) picture.onload = picture.onerror = () => URL.revokeObjectURL(picture.src);
  return element("figure", {}, picture, element("figcaption", {}, `${caption} · ${sizeInWords(bytes.length)}`));
}

function preview({ path, bytes }: Version, now: Bytes | undefined): HTMLElement[] {
  if (sortOf(path) !== "text") {
    const figures = [figure(path, bytes, tr("Cette version", "This version"))];
    if (now) figures.push(figure(path, now, tr("Maintenant", "Now")));
    return [element("div", { className: "figures" }, ...figures)];
  }
  const key = sameBytes(bytes, now)
    ? [tr("Le fichier est déjà ainsi.", "The file is already like this.")]
    : [element("ins", {}, tr("revient", "comes back")), element("del", {}, tr("s'en va", "goes away"))];
  const lines = differences(decode(now ?? new Uint8Array()), decode(bytes));
  const properties = { tabIndex: 0, role: "region", ariaLabel: tr("Ce qui change", "What differs") };
  return [element("p", { className: "key" }, ...key), element("pre", properties, ...lines)];
}

function fileChooser(project: Project, versions: Version[], first: string): HTMLSelectElement {
  const paths = [...new Set(versions.map(({ path }) => path))];
  const group = (label: string, paths: string[]) =>
    paths.length > 0 &&
    element("optgroup", { label }, ...paths.sort().map((path) => element("option", { value: path }, path)));
  const select = element(
    "select",
    { ariaLabel: tr("Fichier", "File") },
    group(
      tr("Effacés", "Deleted"),
      paths.filter((path) => !project.files[path]),
    ),
    group(
      tr("Modifiés", "Changed"),
      paths.filter((path) => project.files[path]),
    ),
  );
  // Whoever has just deleted a file has come for that one.
  const [last] = versions;
  const isJustDeleted = last?.cause === "deleted" && !project.files[last.path];
  select.value = paths.includes(first) && !isJustDeleted ? first : (last?.path ?? "");
  return select;
}

function chooseVersion(project: Project, first: string): Promise<Version | undefined> {
  const { versions } = project.history;
  const dialog = new Dialog<Version>(tr("Historique", "History"));
  if (versions.length === 0) {
    dialog.body.append(
      tr(
        "Rien encore. Dès que tu modifies ou effaces un fichier, ce qu'il était reste ici.",
        "Nothing yet. As soon as you change or delete a file, what it was stays here.",
      ),
    );
    dialog.buttons.append(dialog.closeButton());
    return dialog.show();
  }
  const file = fileChooser(project, versions, first);
  const times = element("div", { className: "times" });
  const shown = element("div", { className: "preview" });
  const restore = submitButton(tr("Faire revenir cette version", "Bring this version back"));
  const listVersions = () => {
    const its = versions.filter(({ path }) => path === file.value);
    const list = choices(
      tr("Tel qu'il était jusqu'à", "As it was until"),
      its.map(({ key, time, cause, bytes }) => ({
        value: key,
        label: timeInWords(time, "medium"),
        about: `${CAUSES[cause]} · ${sizeInWords(bytes.length)}`,
      })),
    );
    const showChosen = () => {
      const version = its.find(({ key }) => key === list.chosen());
      if (!version) return;
      shown.replaceChildren(...preview(version, project.read(version.path)));
      restore.disabled = sameBytes(version.bytes, project.read(version.path));
      dialog.onSubmit = () => dialog.close(version);
    };
    list.element.onchange = showChosen;
    times.replaceChildren(list.element);
    showChosen();
  };
  file.onchange = listVersions;
  listVersions();
  dialog.element.classList.add("history");
  dialog.body.append(file, times, shown);
  dialog.buttons.append(dialog.closeButton(), restore);
  return dialog.show(file);
}

export async function showHistory(bench: Bench): Promise<void> {
  const { project } = bench;
  const version = await chooseVersion(project, bench.current);
  if (!version || project !== bench.project) return;
  const { path, bytes, time } = version;
  project.history.keep([path], "restored");
  const message = tr(
    `${path} est revenu tel qu'il était (${timeInWords(time)}).`,
    `${path} is back as it was (${timeInWords(time)}).`,
  );
  // Deleting a variant took its line out of the config.
  const variant = project.read(path) ? undefined : variantOf(path);
  changeWithUndo(bench, { [path]: bytes, ...(variant && switchingOn(project, variant)) }, message, path);
}
