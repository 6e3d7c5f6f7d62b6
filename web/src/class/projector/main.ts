// The page for the wall. It shows what the teacher's page chooses, and can change nothing. See src/server/class/projector.rs.
import { Engine } from "../../engine";
import { element, lang, mount, tr } from "../../page";
import { follow, get, type InBothLanguages, unlessGone } from "../../served/server";
import { Stage } from "../../stage";
import stageStyles from "../../stage.css";
import classStyles from "../class.css";
import { oneAtATime } from "../common";
import type { Outline, Projected, TournamentOutline } from "../messages";
import { addressScene } from "./address";
import { codeScene } from "./code";
import styles from "./projector.css";
import { TournamentScene } from "./tournament";

/** In milliseconds: the least time between two looks at the server. */
const PAUSE = 300;

interface RoomState {
  course: string;
  title: InBothLanguages;
  addresses: string[];
  /** How many pupils are here. */
  present: number;
  projected: Outline | null;
  tournament: TournamentOutline | null;
}

class Projector {
  readonly element = element("main", { id: "projector" });
  readonly #stage = new Stage();
  readonly #checker = new Engine();
  readonly #present = element("p", { className: "present" });
  #tournament: TournamentScene | undefined;
  /** Stands for what is on show. */
  #scene: string | undefined;

  /** While the server is gone, what is on show stays. */
  async update(): Promise<void> {
    const state = await get<RoomState>("state");
    const { present, projected, tournament, addresses } = state;
    this.#present.textContent = tr(`Élèves en classe : ${present}`, `Pupils in class: ${present}`);
    const scene = projected?.id ?? addresses[0];
    if (scene !== this.#scene) {
      const wanted = await get<Projected | null>("projected");
      this.#scene = scene;
      await this.#show(wanted, state);
    }
    if (tournament) await this.#tournament?.update(tournament);
  }

  async #show(projected: Projected | null, { course, title, addresses }: RoomState): Promise<void> {
    this.#tournament?.close();
    this.#tournament = undefined;
    this.#stage.stop();
    this.element.replaceChildren();
    if (projected?.kind === "code") {
      const scene = await codeScene(projected, course, this.#checker, this.#stage);
      this.element.append(scene.element);
      scene.start();
    } else if (projected?.kind === "tournament") {
      this.#tournament = new TournamentScene(this.#stage);
      this.element.append(this.#tournament.element);
    } else {
      this.element.append(addressScene(title[lang], addresses[0] ?? "", this.#present));
    }
  }
}

mount([stageStyles, classStyles, styles], async () => {
  document.title = tr("Projecteur", "Projector");
  const projector = new Projector();
  follow(oneAtATime(() => projector.update().catch(unlessGone), PAUSE));
  return projector.element;
});
