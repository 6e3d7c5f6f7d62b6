// The names of the waves, for effects and for tunes.
import { tr } from "../../../page";
import type { Wave } from "./effect";

export const WAVE_NAMES: Record<Wave, string> = {
  square: tr("Carrée", "Square"),
  triangle: "Triangle",
  sine: tr("Sinus", "Sine"),
  saw: tr("Scie", "Saw"),
  noise: tr("Bruit", "Noise"),
};
