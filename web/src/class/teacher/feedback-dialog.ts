// Gives each pupil their own page, among those that `engine grade` has written.
import { Dialog, submitButton } from "../../dialog";
import { button, element, tr } from "../../page";
import { type ClassState, order } from "./state";

/** A browser refuses to read a file that was written again after it was chosen. */
function textOf(file: File): Promise<string> {
  return file.text().catch(() => {
    throw new Error(
      tr(
        "Ce fichier a changé ou ne peut plus être lu. Choisissez-le à nouveau.",
        "This file has changed or can no longer be read. Choose it again.",
      ),
    );
  });
}

/** Returns a line for each file, those that went to nobody first. */
async function giveBack(files: File[]): Promise<HTMLElement[]> {
  const refused = [];
  const given = [];
  for (const file of files) {
    const name = file.name.replace(/\.html$/i, "");
    try {
      if (name === file.name) throw new Error(tr("Ce n'est pas une page HTML.", "It is not an HTML page."));
      await order({ give_back: { name, page: await textOf(file) } });
      given.push(element("li", {}, `✓ ${name}`));
    } catch (error) {
      refused.push(element("li", { className: "refused" }, `✗ ${file.name} · ${(error as Error).message}`));
    }
  }
  return [...refused, ...given];
}

export async function askForFeedback({ pupils }: ClassState): Promise<void> {
  const about = tr(
    "Notez la classe avec engine grade, puis choisissez ici les pages de son dossier feedback. Chaque élève pourra lire celle qui porte son nom. Un groupe n'a qu'un accès, où chacun voit les pages de tous ses membres.",
    "Grade the class with engine grade, then choose here the pages of its folder feedback. Each pupil will be able to read the one that has their name. A group signs in as one, and each member sees the pages of all.",
  );
  const picker = element("input", { type: "file", multiple: true, accept: ".html" });
  picker.ariaLabel = tr("Les pages", "The pages");
  const outcome = element("ul", { className: "outcome" });
  const dialog = new Dialog(
    tr("Rendre les notes", "Give back the marks"),
    element("p", {}, about),
    picker,
    element("div", { role: "status" }, outcome),
  );
  const takeBack = button(tr("Tout reprendre", "Take all back"), async () => {
    await order("take_back");
    dialog.close();
  });
  takeBack.hidden = !pupils.some(({ has_feedback }) => has_feedback);
  const give = submitButton(tr("Rendre", "Give back"));
  give.disabled = true;
  picker.onchange = () => {
    give.disabled = !picker.files?.length;
  };
  dialog.onSubmit = async () => {
    give.disabled = true;
    outcome.replaceChildren(...(await giveBack([...(picker.files ?? [])])));
    picker.value = "";
    takeBack.hidden = false;
    close.focus();
  };
  const close = dialog.closeButton();
  dialog.buttons.append(takeBack, close, give);
  await dialog.show();
}
