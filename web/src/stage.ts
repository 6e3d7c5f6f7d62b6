// A running game in a page: the canvas, the loop, and what a phone needs around them.
import { copy, keyboard, listenToPointer, tap } from "./controls";
import { Engine } from "./engine";
import { Gamepads, onNextPress } from "./gamepads";
import { button, download, element, query, tr } from "./page";
import { PhoneKeyboard } from "./phone-keyboard";
import type { Bytes, Changes, Files, Input, Ticked } from "./protocol";
import { Speakers } from "./speakers";
import { TouchKeys } from "./touch-keys";

/** In milliseconds. */
const STEP = 1000 / 60;
/** In milliseconds. A frame this near to one step is taken for one, so that a 60 Hz screen never gets two or none. */
const JITTER = 2;
/** A machine that cannot keep up slows the game down after skipping this many pictures. */
const MOST_STEPS_UNPAINTED = 5;
/** The picture is painted on the CPU, so a larger screen gets fewer pixels than it has. */
const MOST_PIXELS = 1920 * 1200;

const TOUCH_SCREEN = matchMedia("(pointer: coarse)");

/** A button of the bar that a touch screen has. On a phone that is on its side, only its sign shows. */
export function asTool(tool: HTMLButtonElement, sign: string): HTMLButtonElement {
  tool.ariaLabel = tool.textContent;
  tool.replaceChildren(element("b", {}, sign), element("span", {}, ...tool.childNodes));
  return tool;
}

export class Stage {
  readonly engine = new Engine();
  readonly element: HTMLElement;
  onTick: (ticked: Ticked) => void = () => {};
  /** Called once, when there is something to see: a picture, or why there is none. */
  onLoaded: () => void = () => {};
  readonly #canvas = element("canvas", { width: 800, height: 600 });
  readonly #curtain = element("div", { className: "curtain", role: "alert", hidden: true });
  readonly #turn = element(
    "small",
    { className: "turn", hidden: true },
    tr("Tourne le téléphone pour voir plus grand.", "Turn the phone for a larger game."),
  );
  readonly #loading = element("p", { className: "curtain", role: "status" }, tr("Chargement…", "Loading…"));
  readonly #speakers = new Speakers();
  readonly #send = (input: Input) => {
    if (this.#run) this.#inputs.push(input);
  };
  readonly #keys = keyboard(tr("Le jeu", "The game"), this.#send);
  readonly #phoneKeyboard = new PhoneKeyboard(this.#keys, this.#canvas);
  readonly #touchKeys = new TouchKeys(this.#send);
  #inputs: Input[] = [];
  /** Stands for the run in progress, if there is one. */
  #run: object | undefined;
  /** What started the last run. */
  #last: (() => Promise<unknown>) | undefined;
  #density = 1;
  #fullscreen = false;
  /** Whether the picture is text that only the wheel scrolls. */
  #isText = false;

  constructor() {
    const arrows = button(tr("Flèches", "Arrows"), () => {
      this.#touchKeys.hasUsual = !this.#touchKeys.hasUsual;
      arrows.ariaPressed = String(this.#touchKeys.hasUsual);
    });
    const keyboard = button(tr("Clavier", "Keyboard"), () => this.#phoneKeyboard.toggle());
    const fill = button(tr("Plein écran", "Full screen"), () => this.setFullscreen(!document.fullscreenElement));
    const tools = element(
      "div",
      { className: "tools" },
      asTool(arrows, "↔"),
      asTool(keyboard, "Aa"),
      !!document.fullscreenEnabled && asTool(fill, "⤢"),
    );
    // A tap on one of these must leave the keyboard to the game.
    tools.onmousedown = (event) => event.preventDefault();
    const screen = element("div", { className: "screen" }, this.#canvas, this.#turn, this.#keys);
    screen.append(this.#loading, this.#curtain);
    const field = element("div", { className: "playfield" }, screen, this.#touchKeys.element);
    this.element = element("div", { className: "stage" }, field, tools);
    listenToPointer(this.#canvas, this.#send, () => this.#isText);
    this.#canvas.addEventListener("pointerdown", () => this.focus());
    this.#canvas.onclick = (event) => {
      if (TOUCH_SCREEN.matches) this.#phoneKeyboard.tapped(event);
    };
    const followShape = () => field.classList.toggle("sideways", field.clientWidth > 1.5 * field.clientHeight);
    new ResizeObserver(followShape).observe(this.element);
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
    this.#run = undefined;
    this.#last = undefined;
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
    // A browser may lack these functions, or refuse.
    const change = wanted ? this.element.requestFullscreen?.() : document.exitFullscreen?.();
    change?.catch(() => {});
    this.focus();
  }

  /** Holds the game until the player chooses to go on with it, or to start it again on the files as they are now. */
  askToRestart(message: string, restart: string, goOn: string): void {
    const last = this.#last;
    if (!this.#run || !last || !this.#curtain.hidden) return;
    const lift = () => {
      this.#curtain.hidden = true;
      this.focus();
    };
    const startAgain = () => {
      this.#start(last);
      lift();
    };
    this.#curtain.replaceChildren(element("p", {}, message), button(restart, startAgain, "main"), button(goOn, lift));
    this.#curtain.hidden = false;
  }

  async #start(start: () => Promise<unknown>): Promise<void> {
    const run = {};
    this.#run = run;
    this.#last = start;
    this.#inputs = [];
    this.#curtain.hidden = true;
    let ending = tr("Le jeu est terminé.", "The game is over.");
    try {
      await start();
      await this.#loop(run);
    } catch (error) {
      ending = (error as Error).message;
    }
    if (this.#run !== run) return;
    this.#run = undefined;
    this.#endLoading();
    this.#touchKeys.show([]);
    this.#phoneKeyboard.close();
    this.element.classList.remove("stepping");
    const again = button(tr("Relancer", "Start again"), () => this.press("F5"), "main");
    this.#curtain.replaceChildren(element("p", {}, ending), again);
    this.#curtain.hidden = false;
    onNextPress(
      () => again.isConnected && !this.#curtain.hidden,
      () => again.click(),
    );
  }

  #endLoading(): void {
    if (!this.#loading.parentElement) return;
    this.#loading.remove();
    this.onLoaded();
  }

  /** Until the game quits, or another run starts. */
  async #loop(run: object): Promise<void> {
    const gamepads = new Gamepads();
    /** The time up to which steps have been run. The first is due at once. */
    let done = performance.now() - STEP;
    let catchingUp = false;
    while (true) {
      const now = catchingUp ? performance.now() : await new Promise(requestAnimationFrame);
      if (this.#run !== run) return;
      const due = Math.floor((now - done + JITTER) / STEP);
      if ((due < 1 && !catchingUp) || !this.#curtain.hidden) {
        catchingUp = false;
        continue;
      }
      done = Math.abs(now - done - due * STEP) < JITTER ? now : done + due * STEP;
      const steps = Math.min(due, MOST_STEPS_UNPAINTED);
      const pixels = this.#measure();
      const frames = this.#speakers.wanted(steps);
      const ofPads = gamepads.changes();
      // A game may be played with a pad alone, whose buttons some browsers take for a click.
      if (ofPads.length > 0 && navigator.userActivation?.hasBeenActive) this.#speakers.wake();
      const inputs = [...this.#inputs.splice(0), ...ofPads];
      const touch = TOUCH_SCREEN.matches;
      const ticked = await this.engine.ask("tick", { inputs, steps, pixels, density: this.#density, touch, frames });
      if (this.#run !== run) return;
      this.#show(ticked, pixels);
      this.#showTouchControls(ticked);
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

  /** Gives a touch screen what the game needs of it. */
  #showTouchControls({ needs, is_console, stepping }: Ticked): void {
    this.#touchKeys.show(TOUCH_SCREEN.matches ? needs.keys : []);
    this.#phoneKeyboard.follow(needs);
    this.#turn.hidden = !needs.cramped;
    this.#isText = is_console || stepping;
  }

  #show({ picture, downloads, fullscreen, stepping }: Ticked, [width, height]: [number, number]): void {
    if (picture) {
      this.#endLoading();
      if (width !== this.#canvas.width || height !== this.#canvas.height) {
        Object.assign(this.#canvas, { width, height });
      }
      this.#canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(picture.buffer), width), 0, 0);
    }
    for (const [name, bytes] of Object.entries(downloads)) download(name, bytes);
    if (fullscreen !== this.#fullscreen) this.setFullscreen(fullscreen);
    this.#fullscreen = fullscreen;
    const wasStepping = this.element.classList.contains("stepping");
    this.element.classList.toggle("stepping", stepping);
    if (stepping && !wasStepping) this.focus();
  }
}
