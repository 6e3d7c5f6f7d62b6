// A map's tiles: to choose one, to make more, and to say what the chosen one is.
import { element, tr } from "../../../page";
import { pickColour } from "../colour-picker";
import { hexOf, PALETTE, parseColour } from "../colours";
import {
  box,
  choice,
  iconButton,
  refill,
  section,
  setPressed,
  textButton,
  toolbar,
  withArrowKeys,
  withAttributes,
} from "../widgets";
import { tilePicture } from "./drawing";
import { type Collision, collisionOf } from "./model";
import type { MapOwner } from "./owner";
import { askTiles } from "./sheet-dialog";

export class TileList {
  readonly #list = toolbar(tr("Cases", "Tiles"), "ed-tiles");
  readonly #colour = textButton(tr("Couleur…", "Colour…"), () => this.#pickColour());
  readonly #collision = choice<Collision>(
    { none: tr("On la traverse", "Not solid"), solid: tr("Solide", "Solid"), one_way: tr("Plateforme", "One-way") },
    (collision) => this.#setCollision(collision),
  );
  readonly #chosen = box(
    "ed-stack",
    withAttributes(this.#collision, { "aria-label": tr("Collisions de la case", "How the tile collides") }),
    box(
      "ed-row",
      this.#colour,
      iconButton("trash", tr("Effacer cette sorte de case", "Delete this kind of tile"), () => this.#remove()),
    ),
  );
  readonly element: HTMLElement;

  constructor(private readonly owner: MapOwner) {
    this.#colour.classList.add("ed-current");
    const fromColour = textButton(tr("Unie", "Plain"), () => this.#addPlain(), "plus");
    const fromSprite = textButton("Sprite", () => askTiles(owner), "plus");
    withAttributes(fromColour, { "aria-label": tr("Nouvelle case unie", "New plain tile") });
    withAttributes(fromSprite, { "aria-label": tr("Nouvelles cases d'un sprite", "New tiles from a sprite") });
    this.element = section(
      tr("Cases", "Tiles"),
      this.#list,
      box("ed-row ed-halves", fromColour, fromSprite),
      this.#chosen,
    );
  }

  show(): void {
    const {
      map: { model },
      pictures,
      layer,
      letter: chosen,
    } = this.owner;
    const letters = [...model.tiles.keys()].filter((letter) => [...letter].length === 1);
    const buttons = letters.map((letter) => {
      const title = tr(`Case ${letter}`, `Tile ${letter}`);
      const onclick = () => this.owner.chooseTile(letter);
      const made = element("button", { type: "button", title, onclick }, tilePicture(model, letter, pictures));
      setPressed(made, letter === chosen);
      return withAttributes(made, { "aria-label": title });
    });
    refill(this.#list, buttons);
    withArrowKeys(this.#list);
    const tile = model.tiles.get(chosen);
    this.#chosen.hidden = !tile;
    this.#collision.value = collisionOf(model, tile ?? {}, layer);
    this.#colour.style.setProperty("--colour", hexOf(parseColour(String(tile?.color)) ?? [0, 0, 0, 0]));
  }

  #addPlain(): void {
    const used = [...this.owner.map.model.tiles.values()].map(({ color }) => color);
    const color = [...PALETTE].reverse().find((one) => !used.includes(one)) ?? "white";
    this.owner.edit((map) => this.owner.chooseTile(map.addTile({ color })));
  }

  async #pickColour(): Promise<void> {
    const { letter, map } = this.owner;
    const old = map.model.tiles.get(letter)?.color;
    const start = typeof old === "string" ? old : "white";
    const set = (colour: string, isUnfinished: boolean) =>
      this.owner.edit(
        (map) => map.model.tiles.has(letter) && map.changeTile(letter, { color: colour === start ? old : colour }),
        isUnfinished,
      );
    set(await pickColour(this.#colour.getBoundingClientRect(), start, (colour) => set(colour, true)), false);
  }

  #setCollision(collision: Collision): void {
    const { letter, layer } = this.owner;
    this.owner.edit((map) => {
      // A tile only has to deny what its layer would give it.
      const inherited = collisionOf(map.model, {}, layer);
      const field = (name: Collision) => {
        if (collision === name) return true;
        return inherited === name ? false : undefined;
      };
      map.changeTile(letter, { solid: field("solid"), one_way: field("one_way") });
    });
  }

  #remove(): void {
    this.owner.edit((map) => map.removeTile(this.owner.letter));
  }
}
