// The page of an exported game.
import { fromBase64 } from "./bytes";
import { onNextPress } from "./gamepads";
import { licences } from "./licences";
import { openPage, query, tell, tr } from "./page";
import { ServedGame } from "./served/game";
import servedStyles from "./served/served.css";
import { isServed } from "./served/server";
import { asTool, Stage } from "./stage";
import styles from "./stage.css";
import { BrowserFolder } from "./storage";

/** Among the tools of a touch screen. Elsewhere in a corner, which is the game's again once the player has begun. */
function offerLicences(stage: Stage): void {
  const tool = licences(() => stage.focus());
  const corner = licences(() => stage.focus());
  corner.className = "to-licences";
  stage.element.querySelector(".tools")?.append(asTool(tool, "©"));
  stage.element.append(corner);
  const hide = () => corner.remove();
  stage.element.querySelector("canvas")?.addEventListener("pointerdown", hide, { once: true });
  stage.element.querySelector(".screen")?.addEventListener("keydown", hide, { once: true });
  onNextPress(() => corner.parentElement !== null, hide);
}

/** This tab's game may hold an older best score in a variable, and would save it over the new one. */
function offerNewerSaves(stage: Stage): void {
  stage.askToRestart(
    tr("Ce jeu a enregistré du nouveau dans un autre onglet.", "This game has saved something new in another tab."),
    tr("Repartir de cette sauvegarde", "Start from that save"),
    tr("Continuer ici, au risque de l'écraser", "Go on here, and risk replacing it"),
  );
}

/** The marking page plays a pupil's game with `?unsaved`, in a frame that may store nothing. */
function openSaves(): BrowserFolder | Promise<BrowserFolder> {
  if (query.has("unsaved")) return BrowserFolder.unkept();
  return BrowserFolder.open(`game ${location.pathname.replace(/index\.html$/, "")}`);
}

openPage([styles, servedStyles], async (waiting) => {
  const stage = new Stage();
  // It is laid out while the engine is unpacked, and stage.css hides it for as long as the waiting screen is there.
  waiting.after(stage.element);
  stage.onLoaded = () => {
    waiting.remove();
    stage.focus();
  };
  const served = isServed ? await ServedGame.load() : undefined;
  const [game, saves] = await Promise.all([
    stage.engine.ask("game", { zip: fromBase64(parts.game) }),
    served?.folder ?? openSaves(),
  ]);
  saves.onForeignChange = (changes) => {
    stage.change(changes);
    if (!served) offerNewerSaves(stage);
  };
  let isAtStake = false;
  addEventListener("beforeunload", (event) => {
    if (isAtStake) event.preventDefault();
  });
  stage.onTick = (ticked) => {
    isAtStake = ticked.needs.at_stake && !ticked.over;
    const { changes, edit, printed } = ticked;
    if (printed) console.log(printed.replace(/\n$/, ""));
    if (served) return served.follow(ticked);
    saves.change(changes);
    if (edit) {
      tell(
        tr(
          "Cette page ne fait que jouer. Pour modifier une variante, il faut l'atelier, ou le moteur installé.",
          "This page only plays. To edit a variant takes the workshop, or the installed engine.",
        ),
      );
    }
  };
  const files = () => ({ ...game.files, ...served?.named, ...saves.files });
  stage.play(game.main, files, served?.description.plays_only ?? true);
  if (served) stage.element.append(served.banners.element);
  offerLicences(stage);
});
