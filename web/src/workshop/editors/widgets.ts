// The small controls that the editors share.
import { Dialog, submitButton } from "../../dialog";
import { element, Refusal, tell, tr } from "../../page";
import { clamp } from "./grid";
import { type Icon, icon } from "./icons";

type Child = Node | string | false;

export function box(className: string, ...children: Child[]): HTMLElement {
  return element("div", { className }, ...children);
}

/** Runs an action. If it is refused, says why. */
export function attempt(action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell(error);
  }
}

/** The attributes are set as such, since older browsers have no `ariaLabel` or `role` property. */
export function withAttributes<Made extends Element>(made: Made, attributes: Record<string, string>): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

export function iconButton(name: Icon, label: string, action: () => void, shortcut?: string): HTMLButtonElement {
  const title = shortcut ? `${label} (${shortcut})` : label;
  const onclick = () => attempt(action);
  const made = element("button", { type: "button", className: "ed-tool", title, onclick }, icon(name));
  return withAttributes(made, { "aria-label": label });
}

export function textButton(label: string, action: () => void, name?: Icon): HTMLButtonElement {
  const onclick = () => attempt(action);
  return element(
    "button",
    { type: "button", className: "ed-button", onclick },
    name !== undefined && icon(name),
    label,
  );
}

export function setPressed(button: Element, isPressed: boolean): void {
  button.setAttribute("aria-pressed", String(isPressed));
}

/** The button keeps the focus, which a disabled one would drop. */
export function setUsable(button: Element, isUsable: boolean): void {
  button.setAttribute("aria-disabled", String(!isUsable));
}

export function section(title: string, ...children: Child[]): HTMLElement {
  const heading = element("div", { className: "ed-heading" }, title);
  return withAttributes(box("ed-section", heading, ...children), { role: "group", "aria-label": title });
}

export function labelled(label: string, control: HTMLElement): HTMLElement {
  return element("label", { className: "ed-field" }, element("span", {}, label), control);
}

export function checkbox(
  label: string,
  onChange: (isOn: boolean) => void = () => {},
): { element: HTMLElement; input: HTMLInputElement } {
  const input = element("input", { type: "checkbox", onchange: () => attempt(() => onChange(input.checked)) });
  return { element: element("label", { className: "ed-check" }, input, label), input };
}

/** Of whole numbers. What is typed is brought within the range, and an empty field gets its last value back. */
export function numberInput(
  least: number,
  most: number,
  onChange: (value: number) => void = () => {},
): HTMLInputElement {
  const input = element("input", { type: "number", min: String(least), max: String(most), inputMode: "numeric" });
  let last = "";
  input.onfocus = () => {
    last = input.value;
  };
  input.onchange = () => {
    last = input.value === "" ? last : String(clamp(Math.round(input.valueAsNumber), least, most));
    input.value = last;
    if (last !== "") attempt(() => onChange(input.valueAsNumber));
  };
  return input;
}

export function choice<Value extends string>(
  labels: Record<Value, string>,
  onChange: (value: Value) => void = () => {},
): HTMLSelectElement {
  const options = Object.entries<string>(labels).map(([value, label]) => element("option", { value }, label));
  const select = element("select", { onchange: () => attempt(() => onChange(select.value as Value)) }, ...options);
  return select;
}

/** `onMove` is told whether the slider is still held. */
export function slider(
  [least, most, step]: readonly [number, number, number],
  onMove: (value: number, isHeld: boolean) => void,
): HTMLInputElement {
  const input = element("input", { type: "range", min: String(least), max: String(most), step: String(step) });
  input.oninput = () => onMove(input.valueAsNumber, true);
  input.onchange = () => onMove(input.valueAsNumber, false);
  return input;
}

/** What the mouse has gone down on, and the button that has since taken its place. */
let press: { target: Node; successor?: HTMLElement } | undefined;

function notePress({ target }: MouseEvent): void {
  press = { target: target as Node };
}

/** A press takes the focus from a field, whose change redraws the lists. The browser would then drop the click. */
function finishPress({ target }: MouseEvent): void {
  const successor = press?.successor;
  press = undefined;
  if (successor?.contains(target as Node)) successor.click();
}

/** Replaces a list's buttons. The focus and a click in progress stay at the same rank. */
export function refill(list: HTMLElement, children: HTMLElement[]): void {
  list.addEventListener("mousedown", notePress);
  document.addEventListener("mouseup", finishPress);
  const old = [...list.querySelectorAll("button")];
  const focused = old.indexOf(document.activeElement as HTMLButtonElement);
  const pressed = old.findIndex((one) => press && one.contains(press.successor ?? press.target));
  list.replaceChildren(...children);
  const buttons = list.querySelectorAll("button");
  if (focused >= 0) buttons[Math.min(focused, buttons.length - 1)]?.focus();
  if (press && pressed >= 0) press.successor = buttons[pressed];
}

/** Makes a group one stop for Tab, with the arrows to move within it. Call it again when its buttons change. */
export function withArrowKeys(group: HTMLElement): HTMLElement {
  const buttons = () => [...group.querySelectorAll("button")];
  const stopAt = (stop: Element | undefined) => {
    for (const one of buttons()) one.tabIndex = one === stop ? 0 : -1;
  };
  const all = buttons();
  stopAt(
    all.find((one) => one === document.activeElement) ??
      all.find((one) => one.matches("[aria-pressed=true]")) ??
      all[0],
  );
  group.onkeydown = (event) => {
    const way = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!way) return;
    event.preventDefault();
    const shown = buttons().filter((one) => one.offsetParent !== null);
    const next = shown.at((shown.indexOf(event.target as HTMLButtonElement) + way) % shown.length);
    stopAt(next);
    next?.focus();
  };
  return group;
}

export function toolbar(label: string, className: string, ...buttons: HTMLElement[]): HTMLElement {
  return withArrowKeys(withAttributes(box(className, ...buttons), { role: "toolbar", "aria-label": label }));
}

/** A dialog of controls. It stays open, and says why, for as long as `apply` throws a `Refusal`. */
export function askFor(title: string, controls: Node[], apply: () => void): void {
  const fault = withAttributes(element("p", { className: "dialog-fault" }), { role: "alert" });
  const dialog = new Dialog(title, box("ed ed-form", ...controls), fault);
  dialog.onSubmit = () => {
    try {
      // Some browsers submit before they tell a field that it has changed.
      document.activeElement?.dispatchEvent(new Event("change"));
      apply();
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fault.textContent = error.message;
    }
  };
  dialog.buttons.append(dialog.cancelButton(), submitButton(tr("Appliquer", "Apply")));
  dialog.show();
}

/** Follows one pointer from its press on `target` until it is lifted. */
export function followPointer(
  target: HTMLElement,
  { pointerId }: PointerEvent,
  onMove: (event: PointerEvent) => void,
  onEnd = () => {},
): void {
  const listening = new AbortController();
  const { signal } = listening;
  const end = (event: PointerEvent) => {
    if (event.pointerId !== pointerId) return;
    listening.abort();
    onEnd();
  };
  const move = (event: PointerEvent) => {
    if (event.pointerId === pointerId) onMove(event);
  };
  target.setPointerCapture(pointerId);
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}
