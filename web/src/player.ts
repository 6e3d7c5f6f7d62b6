// The page of an exported game.
import { fromBase64, mount, tell, tr } from "./page";
import { Stage } from "./stage";
import styles from "./stage.css";
import { Folder } from "./storage";

mount([styles], async () => {
  const stage = new Stage();
  const [game, saves] = await Promise.all([
    stage.engine.ask("unzip", { name: "game.js", zip: fromBase64(parts.game) }),
    Folder.open(`game ${location.pathname.replace(/index\.html$/, "")}`),
  ]);
  saves.onForeignChange = (changes) => stage.change(changes);
  stage.onTick = ({ changes, edit, printed }) => {
    saves.change(changes);
    if (printed) console.log(printed.replace(/\n$/, ""));
    if (edit) {
      tell(
        tr(
          "Cette page ne fait que jouer. Pour modifier une variante, il faut l'atelier, ou le moteur installé.",
          "This page only plays. To edit a variant takes the workshop, or the installed engine.",
        ),
      );
    }
  };
  stage.play(game.main ?? "", () => ({ ...game.files, ...saves.files }), true);
  requestAnimationFrame(() => stage.focus());
  return stage.element;
});
