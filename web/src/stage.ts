// A running game in a page: the canvas, the loop, and what a phone needs around them.
import { copy, keyboard, listenToPointer, pad, tap } from "./controls";
import { Engine } from "./engine";
import { Gamepads, onNextPress } from "./gamepads";
import { button, download, element, query, tr } from "./page";
import type { Bytes, Changes, Files, Input, Ticked } from "./protocol";
import { Speakers } from "./speakers";

/** In milliseconds. A frame this near to one step is taken for one, so that a 60 Hz screen never gets two or none. */
const [STEP, JITTER] = [1000 / 60, 2];
/** A machine that cannot keep up slows the game down after skipping this many pictures. */
const MOST_STEPS_UNPAINTED = 5;
/** The picture is painted on the CPU, so a larger screen gets fewer pixels than it has. */
const MOST_PIXELS = 1920 * 1200;

export class Stage {
  readonly engine = new Engine();
  readonly element: HTMLElement;
  onTick: (ticked: Ticked) => void = () => {};
  readonly #canvas = element("canvas", { width: 800, height: 600 });
  readonly #curtain = element("div", { className: "curtain", role: "alert", hidden: true });
  readonly #turn = element(
    "small",
    { className: "turn" },
    tr("Tourne le téléphone pour voir plus grand.", "Turn the phone for a larger game."),
  );
  readonly #speakers = new Speakers();
  readonly #send = (input: Input) => void (this.#run && this.#inputs.push(input));
  readonly #keys = keyboard(tr("Le jeu", "The game"), this.#send);
  #inputs: Input[] = [];
  /** Stands for the run in progress, if there is one. */
  #run: object | undefined;
  /** What started the last run. */
  #last: (() => Promise<unknown>) | undefined;
  #density = 1;
  #fullscreen = false;

  constructor() {
    const keys = pad(
      [
        ["←", "ArrowLeft", "left"],
        ["↑", "ArrowUp", "up"],
        ["↓", "ArrowDown", "down"],
        ["→", "ArrowRight", "right"],
        [tr("Échap", "Esc"), "Escape", "escape"],
        [tr("Entrée", "Enter"), "Enter", "enter"],
        [tr("Espace", "Space"), " ", "space"],
      ],
      this.#send,
    );
    const tools = element(
      "div",
      { className: "tools" },
      button(tr("Flèches", "Arrows"), () => keys.toggleAttribute("hidden")),
      button(tr("Clavier", "Keyboard"), () => this.#toggleKeyboard()),
      !!document.fullscreenEnabled &&
        button(tr("Plein écran", "Full screen"), () => this.setFullscreen(!document.fullscreenElement)),
    );
    // A tap on one of these must leave the keyboard to the game.
    tools.onmousedown = keys.onmousedown = (event) => event.preventDefault();
    const screen = element("div", { className: "screen" }, this.#canvas, this.#turn, this.#keys, keys, this.#curtain);
    this.element = element("div", { className: "stage" }, screen, tools);
    listenToPointer(this.#canvas, this.#send);
    this.#canvas.addEventListener("pointerdown", () => this.focus());
    this.element.onpointerup = this.element.onkeydown = () => this.#speakers.wake();
  }

  /** `files` is read again if the game has to start over. A page that only plays does not offer to create a variant. */
  play(main: string, files: () => Files, playsOnly = false, console = false): void {
    const seed = Number.parseInt(query.get("seed") ?? "", 10);
    const fixed_seed = Number.isSafeInteger(seed);
    this.#start(() =>
      this.engine.ask("play", {
        main,
        files: files(),
        seed: fixed_seed ? seed : Math.floor(Math.random() * 2 ** 53),
        fixed_seed,
        started: Math.floor(Date.now() / 1000),
        utc_offset: -60 * new Date().getTimezoneOffset(),
        plays_only: playsOnly,
        locked: parts.locked ?? false,
        command_line: parts.commandLine,
        console,
      }),
    );
  }

  watch(name: string, replay: Bytes): void {
    this.#start(() => this.engine.ask("watch", { name, replay }));
  }

  /** On the call that an exercise fails on. It is over once the stepper is closed. */
  async stepThrough(course: string, files: Files, exercise: number): Promise<void> {
    const started = this.engine.ask("step_through", { course, files, exercise });
    await started;
    await this.#start(() => started);
  }

  stop(): void {
    this.#run = this.#last = undefined;
    this.element.classList.remove("stepping");
  }

  /** Reloads the game, or starts it again if it had stopped. */
  change(files: Changes): void {
    if (this.#run) this.#send({ files });
    else if (this.#last) this.#start(this.#last);
  }

  /** Gives a variant's file to the game, and says whether one is running. */
  install(name: string, file: Bytes): boolean {
    this.#send({ install: { name, file } });
    return this.#run !== undefined;
  }

  press(key: string): void {
    if (this.#run) tap(key, this.#send);
    else if (this.#last) this.#start(this.#last);
    this.focus();
  }

  openStepper(): void {
    this.#send("open_stepper");
    this.focus();
  }

  focus(): void {
    this.#keys.focus({ preventScroll: true });
  }

  /** A browser may refuse, and the game then stays as it is. */
  setFullscreen(wanted: boolean): void {
    (wanted ? this.element.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {});
    this.focus();
  }

  #toggleKeyboard(): void {
    this.#keys.blur();
    this.#keys.inputMode = this.#keys.inputMode === "none" ? "text" : "none";
    this.focus();
  }

  async #start(start: () => Promise<unknown>): Promise<void> {
    const run = {};
    [this.#run, this.#last, this.#inputs, this.#curtain.hidden] = [run, start, [], true];
    let ending = tr("Le jeu est terminé.", "The game is over.");
    try {
      await start();
      await this.#loop(run);
    } catch (error) {
      ending = (error as Error).message;
    }
    if (this.#run !== run) return;
    this.#run = undefined;
    this.element.classList.remove("stepping");
    const again = button(tr("Relancer", "Start again"), () => this.press("F5"), "main");
    this.#curtain.replaceChildren(element("p", {}, ending), again);
    this.#curtain.hidden = false;
    onNextPress(
      () => again.isConnected && !this.#curtain.hidden,
      () => again.click(),
    );
  }

  /** Until the game quits, or another run starts. */
  async #loop(run: object): Promise<void> {
    const gamepads = new Gamepads();
    for (let done = performance.now(), catchingUp = false; ; ) {
      const now = catchingUp ? performance.now() : await new Promise(requestAnimationFrame);
      if (this.#run !== run) return;
      const due = Math.floor((now - done + JITTER) / STEP);
      if (due < 1 && !catchingUp) continue;
      done = Math.abs(now - done - due * STEP) < JITTER ? now : done + due * STEP;
      const steps = Math.min(due, MOST_STEPS_UNPAINTED);
      const [pixels, frames] = [this.#measure(), this.#speakers.wanted(steps)];
      const ofPads = gamepads.changes();
      // A game may be played with a pad alone, whose buttons some browsers take for a click.
      if (ofPads.length > 0 && navigator.userActivation?.hasBeenActive) this.#speakers.wake();
      const inputs = [...this.#inputs.splice(0), ...ofPads];
      const ticked = await this.engine.ask("tick", { inputs, steps, pixels, density: this.#density, frames });
      if (this.#run !== run) return;
      this.#show(ticked, pixels);
      this.#canvas.style.cursor = ticked.cursor ? "" : "none";
      if (ticked.copied !== null) copy(ticked.copied);
      this.#speakers.play(ticked.sound, frames);
      this.onTick(ticked);
      if (ticked.over) return;
      catchingUp = ticked.catching_up;
    }
  }

  /** The size of the next picture. A game that is out of sight keeps its last. */
  #measure(): [number, number] {
    const { width, height } = this.#canvas.getBoundingClientRect();
    if (width < 2 || height < 2) return [this.#canvas.width, this.#canvas.height];
    this.#density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
    return [Math.ceil(width * this.#density - 0.5), Math.ceil(height * this.#density - 0.5)];
  }

  #show({ picture, downloads, fullscreen, stepping, wide }: Ticked, [width, height]: [number, number]): void {
    if (picture) {
      if (width !== this.#canvas.width || height !== this.#canvas.height)
        Object.assign(this.#canvas, { width, height });
      this.#canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(picture.buffer), width), 0, 0);
    }
    for (const [name, bytes] of Object.entries(downloads)) download(name, bytes);
    if (fullscreen !== this.#fullscreen) this.setFullscreen(fullscreen);
    [this.#fullscreen, this.#turn.hidden] = [fullscreen, !wide || stepping];
    const wasStepping = this.element.classList.contains("stepping");
    this.element.classList.toggle("stepping", stepping);
    if (stepping && !wasStepping) this.focus();
  }
}
