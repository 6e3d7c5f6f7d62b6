// The list of a project's files.
import { button, element, tr } from "../page";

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

/** Those of each folder under its name. `faulty` ones are marked. */
export function drawFiles(
  paths: string[],
  current: string,
  faulty: Set<string>,
  open: (path: string) => void,
): HTMLElement[] {
  const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);
  const folders = [...new Set(paths.map(folderOf))].sort();
  const item = (path: string) => {
    const row = button(path.slice(folderOf(path).length), () => open(path), faulty.has(path) ? "faulty" : "");
    return Object.assign(row, { title: path, ariaCurrent: String(path === current) });
  };
  return folders.map((folder) =>
    element(
      "div",
      { className: "folder" },
      folder !== "" && element("div", { title: folder }, folder),
      ...paths
        .filter((path) => folderOf(path) === folder)
        .sort(new Intl.Collator("en", { numeric: true }).compare)
        .map(item),
    ),
  );
}
