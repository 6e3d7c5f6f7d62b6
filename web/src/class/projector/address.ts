// What the projector shows at rest: how to come in.
import { generate } from "lean-qr";
import { element, tr } from "../../page";
import { shortAddress } from "../common";

export function addressScene(title: string, address: string, present: HTMLElement): HTMLElement {
  const code = element("canvas", { role: "img", ariaLabel: tr("QR code de l'adresse", "QR code of the address") });
  generate(address).toCanvas(code, { off: [255, 255, 255] });
  return element(
    "div",
    { className: "address" },
    element("h1", {}, title),
    element("p", {}, tr("Dans ton navigateur, ouvre", "In your browser, open")),
    element("p", { className: "class-code" }, shortAddress(address)),
    code,
    present,
  );
}
