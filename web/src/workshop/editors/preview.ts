// A picture that cannot be edited here.
import { element, tr } from "../../page";
import type { Bytes } from "../../protocol";
import { luaString } from "../lua-text";
import type { OpenFile, Panel } from "./panel";
import type { Usage } from "./usage";
import { box } from "./widgets";

export class PicturePreview implements Panel {
  readonly element = box("ed-preview");
  readonly tools = [];

  constructor(private readonly file: OpenFile) {}

  load(bytes: Bytes): void {
    const src = URL.createObjectURL(new Blob([bytes]));
    const picture = element("img", { src, alt: this.file.path, decoding: "async" });
    picture.onload = () => URL.revokeObjectURL(src);
    picture.onerror = () => {
      URL.revokeObjectURL(src);
      picture.replaceWith(tr("Le navigateur ne sait pas montrer ce fichier.", "The browser cannot show this file."));
    };
    this.element.replaceChildren(picture);
  }

  usage(): Usage {
    return { last: { draw: [`gfx.image(${luaString(this.file.path)}, 0, 0, { width = 200 })`] } };
  }

  focus(): void {}
}
