// The dialog that makes tiles of the frames of a picture.
import { element, Refusal, tr } from "../../../page";
import type { Changes } from "../../../protocol";
import { savedLike, textOf } from "../../../text";
import { isBrowserPicture } from "../../endings";
import { CutFields, checkCut } from "../sprite/dialogs";
import { readPng } from "../sprite/png";
import { type Cut, USUAL_FPS } from "../sprite/sheet";
import { askFor, checkbox, choice, labelled, setPressed, toolbar, withArrowKeys, withAttributes } from "../widgets";
import { frameBox } from "./drawing";
import type { MapOwner } from "./owner";

const WHOLE: Cut = { columns: 1, rows: 1, margin: 0, spacing: 0 };
/** A sheet with more frames starts with none of them chosen. */
const FEW_FRAMES = 16;

/** As the map already cuts it, or as the sprite itself says. */
function knownLayout({ map, workspace }: MapOwner, image: string): { cut: Cut; fps: number } {
  const used = [...map.model.sheets.values()].find((sheet) => sheet.image === image);
  try {
    const { sheet } = readPng(workspace.picture(image) ?? new Uint8Array());
    return { cut: used ?? sheet.cut, fps: sheet.layout.fps };
  } catch (error) {
    if (error instanceof Refusal) return { cut: used ?? WHOLE, fps: USUAL_FPS };
    throw error;
  }
}

/** The change that keeps enlarged tiles sharp, if the game's config says otherwise. A map has no such setting. */
function sharpening({ workspace }: MapOwner): Changes | undefined {
  const path = workspace.main()?.replace(/\.lua$/, ".yaml") ?? "";
  const bytes = workspace.paths().includes(path) ? workspace.read(path) : undefined;
  const text = bytes && textOf(bytes);
  const sharp = text?.replace(/^([^#\n]*\bpixel_art: *)false\b/m, "$1true");
  if (bytes && sharp && sharp !== text) return { [path]: savedLike(bytes, sharp) };
}

export function askTiles(owner: MapOwner): void {
  // A sheet that the map already uses may be one of the engine's own.
  const used = [...owner.map.model.sheets.values()].map(({ image }) => image);
  const readable = used.filter((image) => owner.workspace.picture(image));
  const paths = [...new Set([...owner.workspace.allPaths(), ...readable])].filter(isBrowserPicture);
  if (paths.length === 0) {
    throw new Refusal(
      tr(
        "Ce projet n'a pas encore d'image. Crée d'abord un sprite.",
        "This project has no picture yet. Make a sprite first.",
      ),
    );
  }
  const chosen = new Set<number>();
  const frames = toolbar(tr("Images à prendre", "Frames to take"), "ed-tiles ed-sheet");
  const remark = element("p");
  const animates = checkbox(tr("En faire une seule case animée", "Make one animated tile of them"));
  const sharpens = checkbox(
    tr("Garder des pixels nets dans le jeu (pixel_art)", "Keep pixels sharp in the game (pixel_art)"),
  );
  sharpens.input.checked = true;
  sharpens.element.hidden = !sharpening(owner);
  let bitmap: ImageBitmap | undefined;
  let fps = USUAL_FPS;

  const frameButton = (picture: ImageBitmap, frame: number) => {
    const part = frameBox(picture, { image: "", ...fields.cut }, frame);
    const canvas = element("canvas", { width: Math.min(part.width, 64), height: Math.min(part.height, 64) });
    canvas
      .getContext("2d")
      ?.drawImage(picture, part.x, part.y, part.width, part.height, 0, 0, canvas.width, canvas.height);
    const made = element("button", { type: "button" }, canvas);
    made.onclick = () => {
      if (!chosen.delete(frame)) chosen.add(frame);
      setPressed(made, chosen.has(frame));
    };
    setPressed(made, chosen.has(frame));
    return withAttributes(made, { "aria-label": tr(`Image ${frame}`, `Frame ${frame}`) });
  };
  let shownCut = "";
  const showFrames = () => {
    const { cut } = fields;
    if (JSON.stringify(cut) === shownCut) return;
    shownCut = JSON.stringify(cut);
    chosen.clear();
    frames.replaceChildren();
    try {
      if (!bitmap) throw new Refusal(tr("Cette image est illisible.", "This picture cannot be read."));
      checkCut(bitmap, cut);
      const count = cut.columns * cut.rows;
      for (let frame = 1; frame <= count; frame++) {
        if (count <= FEW_FRAMES) chosen.add(frame);
        frames.append(frameButton(bitmap, frame));
      }
      withArrowKeys(frames);
      remark.textContent = tr("Choisis les images qui deviennent des cases.", "Choose the frames that become tiles.");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      remark.textContent = error.message;
    }
  };
  const fields = new CutFields(showFrames);
  const open = async (image: string) => {
    const decoded = await createImageBitmap(new Blob([owner.workspace.picture(image) ?? ""])).catch(() => undefined);
    if (image !== picture.value) return;
    const known = knownLayout(owner, image);
    bitmap = decoded;
    fps = known.fps;
    fields.cut = known.cut;
    shownCut = "";
    showFrames();
  };
  const picture = choice(Object.fromEntries(paths.map((path) => [path, path])), open);
  open(picture.value);

  const controls = [
    labelled(tr("Image", "Picture"), picture),
    fields.element,
    remark,
    frames,
    animates.element,
    sharpens.element,
  ];
  askFor(tr("Nouvelles cases", "New tiles"), controls, () => {
    const numbers = [...chosen].sort((a, b) => a - b);
    if (numbers.length === 0) throw new Refusal(tr("Aucune image n'est choisie.", "No frame is chosen."));
    owner.edit((map) => {
      const sheet = map.useSheet({ image: picture.value, ...fields.cut });
      const tiles = animates.input.checked
        ? [{ sheet, frames: numbers, fps }]
        : numbers.map((frame) => ({ sheet, frame }));
      owner.chooseTile(tiles.map((tile) => map.addTile(tile))[0] ?? "");
    });
    const config = sharpens.input.checked && sharpening(owner);
    if (config) owner.workspace.change(config, 1);
  });
}
