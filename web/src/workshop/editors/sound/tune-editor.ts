// The editor of tunes.
import { element, Refusal, tr } from "../../../page";
import type { Bytes } from "../../../protocol";
import { encode, savedLike, textOf } from "../../../text";
import type { OpenFile, Panel } from "../panel";
import { Side } from "../side";
import type { Usage } from "../usage";
import {
  box,
  checkbox,
  choice,
  iconButton,
  labelled,
  numberInput,
  refill,
  section,
  setPressed,
  setUsable,
  slider,
  textButton,
  toolbar,
  withArrowKeys,
} from "../widgets";
import { Listener, mix } from "./listening";
import { Roll, type RollOwner, VOICE_COLOURS } from "./roll";
import {
  BAR,
  BEAT,
  blankTune,
  MOST_BARS,
  MOST_VOICES,
  type Note,
  nameOf,
  readTune,
  secondsOf,
  type Tune,
  type Voice,
  writeTune,
} from "./tune";
import { tuneUsage } from "./usage";
import { isPlayKey, PlayButton } from "./waveform";
import { WAVE_NAMES } from "./waves";

/** In seconds: how long a note is heard when it is placed, and the most of a tune that is mixed. */
const SAMPLE_LENGTH = 0.25;
const LONGEST_HEARD = 600;

const STEPS = {
  [BEAT]: tr("1 temps", "1 beat"),
  [BEAT / 2]: tr("½ temps", "½ beat"),
  [BEAT / 3]: tr("⅓ temps", "⅓ beat"),
  [BEAT / 4]: tr("¼ temps", "¼ beat"),
};

export class TuneEditor implements Panel, RollOwner {
  tune: Tune = readTune(blankTune());
  voice = 0;
  #bytes: Bytes | undefined;
  /** The tune as the file has it. A file is not written again for a click that has changed nothing. */
  #saved = "";
  readonly #roll: Roll = new Roll(this);
  readonly #listener = new Listener();
  readonly #sampleListener = new Listener();
  /** The tempo of what the listener is playing. */
  #heardTempo = 0;
  readonly #play = new PlayButton(() => this.#toggle());
  readonly #toolButtons = {
    pencil: iconButton("pencil", tr("Crayon", "Pencil"), () => this.#chooseTool("pencil"), "B"),
    eraser: iconButton("eraser", tr("Gomme", "Eraser"), () => this.#chooseTool("eraser"), "E"),
    hand: iconButton("hand", tr("Déplacer la vue", "Move the view"), () => this.#chooseTool("hand"), "H"),
  };
  readonly #voices = toolbar(tr("Voix", "Voices"), "ed-voices");
  readonly #addVoice = iconButton("plus", tr("Nouvelle voix", "New voice"), () => this.#add());
  readonly #removeVoice = iconButton("trash", tr("Effacer la voix", "Delete the voice"), () => this.#remove());
  readonly #wave = choice(WAVE_NAMES, (wave) => this.#changeVoice({ wave }));
  readonly #volume = slider([0, 1, 0.05], (volume, isHeld) => this.#changeVoice({ volume }, isHeld));
  readonly #tempo = numberInput(10, 2000, (tempo) => this.#change({ tempo }));
  readonly #bars = numberInput(1, MOST_BARS, (bars) => this.#change({ length: bars * BAR }));
  readonly #loop = checkbox(tr("En boucle", "Loop"), (loop) => this.#change({ loop }));
  readonly #step = choice(STEPS, (step) => {
    this.#roll.step = Number(step);
    this.#roll.board.fit();
  });
  readonly shelf = this.#roll.board.shelf;
  readonly tools: HTMLElement[];
  readonly element: HTMLElement;

  constructor(private readonly file: OpenFile) {
    this.#chooseTool("pencil");
    this.tools = [this.#play.element, toolbar(tr("Outils", "Tools"), "ed-tools", ...Object.values(this.#toolButtons))];
    const twice = textButton(tr("Doubler", "Double"), () => this.#double());
    twice.title = tr("Recopie toute la musique à sa suite", "Copies the whole tune after itself");
    const side = new Side();
    side.show(
      section(
        tr("Voix", "Voices"),
        box("ed-row ed-whole", this.#voices, this.#addVoice, this.#removeVoice),
        labelled(tr("Onde", "Wave"), this.#wave),
        labelled("Volume", this.#volume),
      ),
      section(
        tr("Musique", "Tune"),
        labelled("Tempo", this.#tempo),
        labelled(tr("Mesures", "Bars"), this.#bars),
        twice,
        labelled(tr("Grille", "Grid"), this.#step),
        this.#loop.element,
      ),
    );
    this.element = box("ed-body ed-tune", box("ed-main", this.#roll.board.element), side.element);
    this.#listener.onChange = () => this.#follow();
  }

  load(bytes: Bytes): void {
    const isFirst = !this.#bytes;
    this.tune = readTune(textOf(bytes));
    this.#bytes = bytes;
    this.#saved = JSON.stringify(this.tune);
    this.#roll.board.interrupt();
    this.#show();
    if (this.#listener.isOn) this.#listen();
    if (!isFirst) return;
    const times = this.tune.voices.flatMap(({ notes }) => notes.flatMap(({ start, length }) => [start, length]));
    this.#roll.step = [BEAT / 2, BEAT / 3].find((step) => times.every((time) => time % step === 0)) ?? BEAT / 4;
    this.#step.value = String(this.#roll.step);
    this.#roll.centre();
  }

  usage(script: string): Usage {
    return tuneUsage(this.file.path, script);
  }

  focus(): void {
    this.#roll.board.focus();
  }

  key(event: KeyboardEvent): boolean {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    const tool = ({ B: "pencil", E: "eraser", H: "hand" } as const)[event.key.toUpperCase()];
    if (tool) this.#chooseTool(tool);
    else if (isPlayKey(event)) this.#toggle();
    else if (this.tune.voices[Number(event.key) - 1]) this.#chooseVoice(Number(event.key) - 1);
    else return false;
    return true;
  }

  leave(): void {
    this.#listener.stop();
    this.#sampleListener.stop();
  }

  setNotes(notes: Note[], isUnfinished: boolean): void {
    this.#changeVoice({ notes }, isUnfinished);
  }

  hear({ pitch }: Note): void {
    const voice = this.tune.voices[this.voice];
    if (!voice || this.#listener.isOn) return;
    const script = `audio.melody("${nameOf(pitch)}", { tempo = ${60 / SAMPLE_LENGTH}, wave = "${voice.wave}", volume = ${voice.volume} })`;
    this.#sampleListener.play((isWanted) => mix(script, {}, SAMPLE_LENGTH, isWanted));
  }

  #show(): void {
    const { tempo, length, loop, voices } = this.tune;
    this.voice = Math.min(this.voice, voices.length - 1);
    const buttons = voices.map((_, index) => {
      const onclick = () => this.#chooseVoice(index);
      const made = element(
        "button",
        { type: "button", className: "ed-button ed-current", onclick },
        tr(`Voix ${index + 1}`, `Voice ${index + 1}`),
      );
      made.style.setProperty("--colour", VOICE_COLOURS[index] ?? "");
      setPressed(made, index === this.voice);
      return made;
    });
    refill(this.#voices, buttons);
    withArrowKeys(this.#voices);
    setUsable(this.#addVoice, voices.length < MOST_VOICES);
    setUsable(this.#removeVoice, voices.length > 1);
    this.#wave.value = voices[this.voice]?.wave ?? "";
    this.#volume.valueAsNumber = voices[this.voice]?.volume ?? 1;
    this.#tempo.valueAsNumber = tempo;
    this.#bars.valueAsNumber = Math.ceil(length / BAR);
    this.#loop.input.checked = loop;
    this.#roll.board.redraw();
  }

  /** The game starts its tune again at each save, so what is being dragged is only saved when it is let go. */
  #change(change: Partial<Tune>, isUnfinished = false): void {
    this.tune = { ...this.tune, ...change };
    this.#show();
    if (isUnfinished || !this.#bytes || JSON.stringify(this.tune) === this.#saved) return;
    // Reading it back drops the notes that a shorter tune has no room for.
    this.load(savedLike(this.#bytes, writeTune(textOf(this.#bytes), this.tune)));
    this.file.save(this.#bytes);
  }

  #changeVoice(change: Partial<Voice>, isUnfinished = false): void {
    const voices = this.tune.voices.map((voice, index) => (index === this.voice ? { ...voice, ...change } : voice));
    this.#change({ voices }, isUnfinished);
  }

  #chooseVoice(index: number): void {
    this.voice = index;
    this.#show();
    this.#roll.revealNotes();
  }

  #chooseTool(tool: Roll["tool"]): void {
    this.#roll.tool = tool;
    for (const [name, button] of Object.entries(this.#toolButtons)) setPressed(button, name === tool);
  }

  #add(): void {
    const { voices } = this.tune;
    if (voices.length >= MOST_VOICES) return;
    this.voice = voices.length;
    this.#change({ voices: [...voices, { wave: "triangle", volume: 0.6, notes: [] }] });
  }

  #remove(): void {
    const { voices } = this.tune;
    if (voices.length > 1) this.#change({ voices: voices.filter((_, index) => index !== this.voice) });
  }

  #double(): void {
    const { voices, length } = this.tune;
    if (2 * length > MOST_BARS * BAR) {
      throw new Refusal(tr(`Une musique a ${MOST_BARS} mesures au plus.`, `A tune has ${MOST_BARS} bars at most.`));
    }
    const twice = (notes: Note[]) => [...notes, ...notes.map((note) => ({ ...note, start: note.start + length }))];
    this.#change({ length: 2 * length, voices: voices.map((voice) => ({ ...voice, notes: twice(voice.notes) })) });
  }

  /** In ticks. */
  get #playhead(): number | undefined {
    const { position } = this.#listener;
    return position === undefined ? undefined : position / secondsOf(1, this.#heardTempo);
  }

  /** After an edit, the tune goes on from where it was. */
  #listen(): void {
    const { tempo, length, loop } = this.tune;
    const files = { "tune.lua": this.#bytes ?? encode("") };
    const seconds = Math.min(secondsOf(length, tempo), LONGEST_HEARD);
    const from = () => {
      const ticks = this.#playhead ?? 0;
      this.#heardTempo = tempo;
      return secondsOf(ticks, tempo);
    };
    this.#listener.play((isWanted) => mix('require("tune").play()', files, seconds, isWanted), { loops: loop, from });
  }

  #toggle(): void {
    if (this.#listener.isOn) this.#listener.stop();
    else this.#listen();
  }

  #follow(): void {
    const roll = this.#roll;
    this.#play.show(this.#listener.isOn);
    roll.playhead = this.#playhead;
    roll.board.redraw();
    // The view follows the cursor, unless the user is working in it.
    const isInUse = roll.board.element.matches(":hover") && matchMedia("(hover)").matches;
    if (roll.playhead !== undefined && !isInUse && !roll.board.isPressed) {
      roll.board.reveal({ x: roll.playhead / roll.step, y: 0 }, ["x"]);
    }
  }
}
