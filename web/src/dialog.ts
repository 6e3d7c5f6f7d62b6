// Modal dialogs: one with any content, a question, and a field of text. A page that has them mounts dialog.css.
import { button, element, tr } from "./page";

/** A failure to say under a field, or nothing if the text will do. */
export type Objection = (text: string) => string | undefined;

let made = 0;

/** Over the page from `show` until `close` or Escape. The focus then goes back to where it was. */
export class Dialog<Answer = never> {
  readonly element = element("dialog", { className: "dialog" });
  readonly body = element("div", { className: "dialog-body" });
  readonly buttons = element("div", { className: "dialog-buttons" });
  /** Called on Enter in a field, and on a click on a button made by `submitButton`. */
  onSubmit: () => void = () => {};
  #resolve: (answer: Answer | undefined) => void = () => {};
  #opener: Element | null = null;

  constructor(title: string, ...content: (Node | string)[]) {
    const heading = element("h2", { id: `dialog-${++made}` }, title);
    const form = element("form", { noValidate: true }, heading, this.body, this.buttons);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.onSubmit();
    };
    this.body.append(...content);
    this.element.append(form);
    this.element.setAttribute("aria-labelledby", heading.id);
    this.element.onclose = () => this.close();
  }

  /** Resolves to what `close` is given, and to nothing on Escape. The focus starts on `first`, or on the first control. */
  show(first?: HTMLElement): Promise<Answer | undefined> {
    this.#opener = document.activeElement;
    document.body.append(this.element);
    this.element.showModal();
    first?.focus();
    return new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  close(answer?: Answer): void {
    if (!this.element.isConnected) return;
    this.element.close();
    this.element.remove();
    if (this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
    this.#resolve(answer);
  }

  /** A button that closes it with no answer. */
  cancelButton(label = tr("Annuler", "Cancel")): HTMLButtonElement {
    return button(label, () => this.close());
  }

  /** The same, for a dialog that asks nothing. */
  closeButton(): HTMLButtonElement {
    return this.cancelButton(tr("Fermer", "Close"));
  }
}

export function submitButton(label: string): HTMLButtonElement {
  return element("button", { type: "submit", className: "main" }, label);
}

/** A labelled line of text, with what is wrong with it underneath. */
export class Field {
  readonly element: HTMLElement;
  readonly input = element("input", { type: "text", autocomplete: "off", spellcheck: false });
  readonly #fault = element("p", { id: `dialog-${++made}`, className: "dialog-fault", role: "alert" });

  constructor(
    label: string,
    value = "",
    private readonly objection: Objection = () => undefined,
  ) {
    this.input.value = value;
    this.input.setAttribute("autocapitalize", "off");
    this.input.setAttribute("aria-describedby", this.#fault.id);
    this.input.addEventListener("input", () => this.#say(undefined));
    this.element = element("div", { className: "dialog-field" }, element("label", {}, label, this.input), this.#fault);
  }

  /** Without the spaces around it, and with each accent in one character. */
  get text(): string {
    return this.input.value.trim().normalize();
  }

  /** Whether the text will do. If not, the field says why and takes the focus. */
  check(): boolean {
    const fault = this.objection(this.text);
    this.#say(fault);
    if (fault) this.input.focus();
    return !fault;
  }

  #say(fault: string | undefined): void {
    this.#fault.textContent = fault ?? "";
    this.input.setAttribute("aria-invalid", String(fault !== undefined));
  }
}

/** Whether the user agrees. `action` is the label of the button that does, such as "Replace". */
export async function askWhether(title: string, details: Node | string, action: string): Promise<boolean> {
  const dialog = new Dialog<true>(title, details);
  const agree = submitButton(action);
  dialog.onSubmit = () => dialog.close(true);
  dialog.buttons.append(dialog.cancelButton(), agree);
  return (await dialog.show(agree)) ?? false;
}

export interface TextQuestion {
  title: string;
  label: string;
  /** The label of the button that accepts. */
  action: string;
  value?: string;
  /** The part of `value` that typing replaces, if not all of it. */
  selection?: [number, number];
  /** Shown above the field. */
  details?: Node | string;
  objection?: Objection;
}

/** The dialog stays until the text will do. Nothing if the user gives up. */
export function askText(question: TextQuestion): Promise<string | undefined> {
  const { title, label, action, value = "", selection = [0, value.length], details = "", objection } = question;
  const field = new Field(label, value, objection);
  const dialog = new Dialog<string>(title, details, field.element);
  dialog.onSubmit = () => {
    if (field.check()) dialog.close(field.text);
  };
  dialog.buttons.append(dialog.cancelButton(), submitButton(action));
  const answer = dialog.show(field.input);
  field.input.setSelectionRange(...selection);
  return answer;
}
