// The kinds of file that the workshop can make, each of which has its editor.
import { tr } from "../../page";
import type { Bytes } from "../../protocol";
import { encode } from "../../text";
import { blankMap } from "./map/blank";
import { PRESETS, writeWav } from "./sound/effect";
import { blankTune } from "./sound/tune";
import { blankSprite } from "./sprite/png";

export interface Kind {
  id: "script" | "sprite" | "map" | "sound" | "tune";
  label: string;
  /** A few words, to go under the label. */
  about: string;
  /** Where it goes, with its last slash. It is empty for a script. */
  folder: string;
  /** A name to offer. */
  name: string;
  /** With its dot. */
  ending: string;
  blank(): Bytes;
}

export const KINDS: Kind[] = [
  {
    id: "script",
    label: "Script",
    about: tr("Du code Lua", "Lua code"),
    folder: "",
    name: "script",
    ending: ".lua",
    blank: () => new Uint8Array(),
  },
  {
    id: "sprite",
    label: "Sprite",
    about: tr("Un dessin, animé ou non", "A drawing, still or animated"),
    folder: "assets/",
    name: tr("heros", "hero"),
    ending: ".png",
    blank: blankSprite,
  },
  {
    id: "map",
    label: tr("Carte", "Map"),
    about: tr("Un monde fait de cases", "A world made of tiles"),
    folder: "assets/",
    name: tr("monde", "world"),
    ending: ".yaml",
    blank: () => encode(blankMap()),
  },
  {
    id: "sound",
    label: tr("Son", "Sound"),
    about: tr("Une pièce, un saut, un choc…", "A coin, a jump, a hit…"),
    folder: "assets/",
    name: tr("son", "sound"),
    ending: ".wav",
    blank: () => writeWav(PRESETS.coin),
  },
  {
    id: "tune",
    label: tr("Musique", "Tune"),
    about: tr("Un air à plusieurs voix", "Notes for several voices"),
    folder: "assets/",
    name: tr("musique", "tune"),
    ending: ".lua",
    blank: () => encode(blankTune()),
  },
];
