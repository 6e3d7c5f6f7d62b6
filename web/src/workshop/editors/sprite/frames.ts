// The strip of a sprite's frames, with their animation playing beside it.
import { element, tr } from "../../../page";
import { Grid } from "../grid";
import {
  box,
  iconButton,
  labelled,
  numberInput,
  refill,
  section,
  setPressed,
  setUsable,
  toolbar,
  withArrowKeys,
  withAttributes,
} from "../widgets";
import { paintOn } from "./pictures";
import type { Sheet } from "./sheet";

export interface FramesOwner {
  sheet(): Sheet;
  /** The index of the frame that is being drawn. */
  current(): number;
  choose(index: number): void;
  /** Saves another sheet, and goes to that frame of it. */
  replace(sheet: Sheet, index: number): void;
  redraw(): void;
}

export class Frames {
  showsOnionSkin = false;
  readonly #list = toolbar(tr("Images de l'animation", "Frames"), "ed-frames");
  readonly #player = withAttributes(element("canvas", { className: "ed-player" }), {
    role: "img",
    "aria-label": "Animation",
  });
  readonly #fps = numberInput(1, 60, (fps) => this.#setFps(fps));
  readonly #earlier = iconButton("left", tr("Avancer l'image", "Move the frame earlier"), () => this.#move(-1));
  readonly #later = iconButton("right", tr("Reculer l'image", "Move the frame later"), () => this.#move(1));
  readonly #delete = iconButton("trash", tr("Effacer l'image", "Delete the frame"), () => this.#remove());
  readonly #onion = iconButton("onion", tr("Pelure d'oignon", "Onion skin"), () => this.#toggleOnionSkin());
  readonly #pause = iconButton("play", tr("Jouer l'animation", "Play the animation"), () => this.#togglePlaying());
  readonly element: HTMLElement;
  #thumbnails: HTMLCanvasElement[] = [];
  #isPlaying = !matchMedia("(prefers-reduced-motion)").matches;
  #timer = 0;
  #played = 0;

  constructor(private readonly owner: FramesOwner) {
    const add = iconButton("plus", tr("Nouvelle image", "New frame"), () => this.#add(false), "N");
    const copy = iconButton("copy", tr("Dupliquer l'image", "Duplicate the frame"), () => this.#add(true), "D");
    const buttons = [add, copy, this.#earlier, this.#later, this.#delete, this.#onion, this.#pause];
    setPressed(this.#onion, false);
    setPressed(this.#pause, this.#isPlaying);
    this.element = section(
      tr("Images", "Frames"),
      box("ed-row", this.#player, this.#list, labelled(tr("Images/s", "Frames/s"), this.#fps)),
      toolbar("Animation", "ed-tools", ...buttons),
    );
    this.element.classList.add("ed-strip");
  }

  show(): void {
    const sheet = this.owner.sheet();
    const current = this.owner.current();
    this.#thumbnails = sheet.frames.map((frame) => paintOn(element("canvas"), frame));
    const buttons = this.#thumbnails.map((thumbnail, index) => {
      const onclick = () => this.owner.choose(index);
      const made = element("button", { type: "button", onclick }, thumbnail, element("span", {}, String(index + 1)));
      setPressed(made, index === current);
      return withAttributes(made, { "aria-label": tr(`Image ${index + 1}`, `Frame ${index + 1}`) });
    });
    refill(this.#list, buttons);
    withArrowKeys(this.#list);
    const chosen = buttons[current];
    if (chosen) this.#list.scrollLeft = chosen.offsetLeft - (this.#list.clientWidth - chosen.offsetWidth) / 2;
    this.#fps.valueAsNumber = sheet.layout.fps;
    setUsable(this.#earlier, current > 0);
    setUsable(this.#later, current < sheet.layout.frames - 1);
    setUsable(this.#delete, sheet.layout.frames > 1);
    this.play();
  }

  /** After the frame that is being drawn has changed. */
  showCurrent(frame: Grid): void {
    const thumbnail = this.#thumbnails[this.owner.current()];
    if (thumbnail) paintOn(thumbnail, frame);
    if (!this.#timer) this.play();
  }

  /** The frame before the one that is being drawn. The first follows the last. */
  get previous(): HTMLCanvasElement | undefined {
    return this.#thumbnails.length > 1 ? this.#thumbnails.at(this.owner.current() - 1) : undefined;
  }

  play(): void {
    this.stop();
    const isMoving = this.#isPlaying && this.#thumbnails.length > 1;
    this.#played = isMoving ? (this.#played + 1) % this.#thumbnails.length : this.owner.current();
    const frame = this.#thumbnails[this.#played];
    if (!frame) return;
    this.#player.width = frame.width;
    this.#player.height = frame.height;
    this.#player.getContext("2d")?.drawImage(frame, 0, 0);
    if (isMoving) this.#timer = setTimeout(() => this.play(), 1000 / this.owner.sheet().layout.fps);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  key({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    if (ctrlKey || metaKey || altKey) return false;
    const count = this.#thumbnails.length;
    const name = key.toUpperCase();
    if (name === "N" || name === "D") this.#add(name === "D");
    else if (key === ",") this.owner.choose((this.owner.current() + count - 1) % count);
    else if (key === ".") this.owner.choose((this.owner.current() + 1) % count);
    else return false;
    return true;
  }

  #rearrange(index: number, change: (frames: Grid[]) => void): void {
    const sheet = this.owner.sheet();
    const { frames } = sheet;
    change(frames);
    this.owner.replace(sheet.withFrames(frames), index);
  }

  #add(isCopy: boolean): void {
    const current = this.owner.current();
    const frame = this.owner.sheet().frame(current);
    this.#rearrange(current + 1, (frames) =>
      frames.splice(current + 1, 0, isCopy ? frame : new Grid(frame.width, frame.height)),
    );
  }

  #move(way: number): void {
    const current = this.owner.current();
    if (!this.#thumbnails[current + way]) return;
    this.#rearrange(current + way, (frames) => frames.splice(current + way, 0, ...frames.splice(current, 1)));
  }

  #remove(): void {
    const current = this.owner.current();
    if (this.#thumbnails.length > 1) this.#rearrange(current, (frames) => frames.splice(current, 1));
  }

  #setFps(fps: number): void {
    const sheet = this.owner.sheet();
    sheet.layout.fps = fps;
    this.owner.replace(sheet, this.owner.current());
  }

  #toggleOnionSkin(): void {
    this.showsOnionSkin = !this.showsOnionSkin;
    setPressed(this.#onion, this.showsOnionSkin);
    this.owner.redraw();
  }

  #togglePlaying(): void {
    this.#isPlaying = !this.#isPlaying;
    setPressed(this.#pause, this.#isPlaying);
    this.play();
  }
}
