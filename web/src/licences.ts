// The way to the licences, which every page holds as plain text.
import { button, element, tr } from "./page";

/** A button that opens them over the page. `onClose` gives the keyboard back. */
export function licences(onClose: () => void = () => {}): HTMLButtonElement {
  const open = () => {
    const text = element("pre", { lang: "en", tabIndex: 0 }, document.getElementById("licences")?.textContent ?? "");
    const dialog = element("dialog", { className: "licences", ariaLabel: "Licences" }, text);
    dialog.append(button(tr("Fermer", "Close"), () => dialog.close(), "main"));
    dialog.onclose = () => {
      dialog.remove();
      onClose();
    };
    document.body.append(dialog);
    dialog.showModal();
  };
  return button("Licences", open);
}
