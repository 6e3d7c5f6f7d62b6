// What opening a link does: it makes a project, once, and on a phone gives the game the whole screen.
import { Dialog } from "../dialog";
import { button, element, Refusal, tell, tr } from "../page";
import type { Bench } from "./bench";
import { asName, sameWork } from "./library";
import { unpackLink } from "./link";
import { offer } from "./notice";
import type { Projects } from "./projects";

const SMALL_OR_TOUCHED = "(max-width: 960px), (pointer: coarse)";

export function stopJustPlaying(): void {
  document.getElementById("just-playing")?.remove();
  document.body.classList.remove("just-playing");
}

function justPlay(bench: Bench): void {
  const change = () => {
    stopJustPlaying();
    bench.show(bench.current);
  };
  const name = element("b", {}, bench.project.name);
  const label = tr("Projet reçu", "Project received");
  const bar = element(
    "aside",
    { id: "just-playing", ariaLabel: label },
    name,
    button(tr("Recommencer", "Restart"), () => bench.restart(), "quiet"),
    button(tr("Modifier", "Change it"), change),
  );
  document.body.prepend(bar);
  document.body.classList.add("just-playing");
}

export async function explainLink(refusal: Refusal): Promise<void> {
  const dialog = new Dialog(
    tr("Ce lien ne s'ouvre pas", "This link does not open"),
    element("p", {}, refusal.message),
    element("p", {}, tr("Tes projets n'ont pas changé.", "Your projects have not changed.")),
  );
  dialog.buttons.append(dialog.closeButton());
  await dialog.show();
}

/** `fragment` is what follows the `#`. Throws a `Refusal` before anything has changed. */
export async function receive(projects: Projects, fragment: string): Promise<void> {
  const { library, bench } = projects;
  const { name, fingerprint, ...linked } = unpackLink(fragment);
  if (linked.course && !library.isBuiltIn(`courses/${linked.course}`)) {
    throw new Refusal(
      tr(
        `C'est un travail sur le cours « ${asName(linked.course)} », que cet atelier n'a pas.`,
        `It is work on the course "${asName(linked.course)}", which this workshop does not have.`,
      ),
    );
  }
  const add = () => library.add(asName(name), { ...linked, link: fingerprint });
  const copies = library.entries.filter(({ link }) => link === fingerprint).map(({ id }) => id);
  const untouched: string[] = [];
  for (const id of copies) if (sameWork(await library.filesOf(id), linked.files)) untouched.push(id);

  const id = copies[0] ?? (await add());
  await projects.open(id);
  if (copies.length > 0 && !untouched.includes(id)) {
    offer(
      tr(
        "Tu as déjà ouvert ce lien. Voici ta copie, avec tes changements.",
        "You have opened this link before. Here is your copy, with your changes.",
      ),
      tr("Ouvrir l'original", "Open the original"),
      async () => projects.open(untouched[0] ?? (await add())),
    );
  } else if (bench.playing && !linked.course && matchMedia(SMALL_OR_TOUCHED).matches) {
    justPlay(bench);
  } else if (copies.length === 0) {
    const given = library.nameOf(id);
    tell(tr(`« ${given} » est maintenant un de tes projets.`, `"${given}" is now one of your projects.`));
  }
  // The first project opens before the page is put together.
  requestAnimationFrame(() => bench.stage.focus());
}
