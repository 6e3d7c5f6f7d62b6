// Asks what to make of a folder that has no script yet.
import { Dialog, submitButton } from "../dialog";
import { capitalised } from "../names";
import { element, tr } from "../page";
import type { Catalog } from "../protocol";
import { type Choice, choices } from "../workshop/choices";

export const NEW_GAME = "new";

/** The name of a template, or nothing to leave the folder as it is. */
export function askWhatToStart(folder: string, { games, courses }: Catalog): Promise<string | undefined> {
  const mod = (game: string): Choice => {
    const title = capitalised(game);
    return { value: game, label: tr(`Une variante de ${title}`, `A variant of ${title}`) };
  };
  const group = choices(tr("Commencer", "Start"), [
    {
      value: NEW_GAME,
      label: tr("Un nouveau jeu", "A new game"),
      about: tr("Il marche déjà : à toi de le changer.", "It already runs, and is yours to change."),
    },
    ...games.filter((game) => !game.includes("/")).map(mod),
    ...courses.map(({ name, title }) => ({
      value: `courses/${name}`,
      label: tr(`Le cours « ${title} »`, `The course "${title}"`),
    })),
  ]);
  const where = element("p", {}, tr(`Les fichiers iront dans ${folder}`, `The files will go in ${folder}`));
  const dialog = new Dialog<string>(tr("Ce dossier n'a pas encore de jeu", "This folder has no game yet"), where);
  dialog.body.append(group.element);
  dialog.onSubmit = () => dialog.close(group.chosen());
  dialog.buttons.append(dialog.cancelButton(tr("Plus tard", "Later")), submitButton(tr("Créer", "Create")));
  return dialog.show();
}
