// The list of a project's files.
import { button, element, tr } from "../page";
import { folderOf } from "./endings";

/** A part of a path that some system refuses, or that a zip file leaves out. */
const ODD = /^$|^[.# ]|[~. ]$|[\\:*?"<>|\p{Cc}]|^(con|prn|aux|nul|com\d|lpt\d|__macosx)(\.|$)/iu;

/** What is wrong with a name for a new file, if anything is. It must also be able to leave in a zip file. */
export function objection(path: string, taken: string[]): string | undefined {
  const others = taken.map((other) => `${other.toLowerCase()}/`);
  const wanted = `${path.toLowerCase()}/`;
  if (path.length > 200 || path.split("/").some((part) => ODD.test(part))) {
    return tr(
      `« ${path} » ne peut pas nommer un fichier. Utilise des lettres, des chiffres, - et _, et / après un dossier.`,
      `"${path}" cannot name a file. Use letters, digits, - and _, and / after a folder.`,
    );
  }
  if (others.some((other) => other.startsWith(wanted) || wanted.startsWith(other))) {
    return tr(`${path} existe déjà.`, `${path} already exists.`);
  }
}

export interface Listing {
  paths: string[];
  /** The file in the editor. */
  current: string;
  main: string | null;
  faulty: Set<string>;
}

/** Those of each folder under its name. A file keeps its button, and so the focus and a click that has begun. */
export function drawFiles(list: HTMLElement, listing: Listing, open: (path: string) => void): void {
  const rows = new Map([...list.querySelectorAll("button")].map((row) => [row.value, row]));
  const paths = [...listing.paths].sort(new Intl.Collator("en", { numeric: true }).compare);
  const row = (path: string) =>
    rows.get(path) ??
    Object.assign(
      button(path.slice(folderOf(path).length), () => open(path)),
      { value: path },
    );
  const group = (folder: string) =>
    element(
      "div",
      { className: "folder" },
      folder !== "" && element("div", { title: folder }, folder),
      ...paths.filter((path) => folderOf(path) === folder).map(row),
    );
  if (paths.length !== rows.size || paths.some((path) => !rows.has(path))) {
    const focused = [...rows.values()].find((row) => row === document.activeElement);
    list.replaceChildren(...[...new Set(paths.map(folderOf))].sort().map(group));
    if (focused) (focused.isConnected ? focused : list.querySelector("button"))?.focus({ preventScroll: true });
  }
  for (const row of list.querySelectorAll("button")) {
    const isMain = row.value === listing.main;
    row.title = isMain ? tr(`${row.value} : le script principal`, `${row.value}: the main script`) : row.value;
    row.classList.toggle("main-script", isMain);
    row.classList.toggle("faulty", listing.faulty.has(row.value));
    row.setAttribute("aria-current", String(row.value === listing.current));
  }
}
