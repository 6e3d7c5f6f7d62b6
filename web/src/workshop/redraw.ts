// Draws part of the page again without disturbing the user: the focus, the scroll and a click in progress all stay.

/** Those that are carried over. They must find their element in the event, since the one that stays is the old one. */
const HANDLERS = ["onclick", "ondblclick", "onchange", "oninput", "onkeydown", "oncontextmenu"] as const;
const FOCUSABLE = "button:enabled, select:enabled, input:enabled, summary, [tabindex='0']";

/** What tells a node from its neighbours: its tag, and its `data-key` or else its title. */
function identity(node: Node): string {
  return node instanceof HTMLElement ? `${node.nodeName} ${node.dataset.key ?? node.title}` : node.nodeName;
}

/** Names an element, so that the one on the page is kept for it even if it has moved in its list. */
export function keyed<Made extends HTMLElement>(key: string, made: Made): Made {
  made.dataset.key = key;
  return made;
}

function patch(old: Node, fresh: Node): void {
  if (!(old instanceof HTMLElement && fresh instanceof HTMLElement)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const name of HANDLERS) Object.assign(old, { [name]: fresh[name] });
  const chosen = fresh instanceof HTMLSelectElement ? fresh.selectedIndex : -1;
  patchChildren(old, [...fresh.childNodes]);
  if (old instanceof HTMLSelectElement && old.selectedIndex !== chosen) old.selectedIndex = chosen;
}

function patchChildren(parent: Node, wanted: Node[]): void {
  const spare = new Map<string, ChildNode[]>();
  for (const child of parent.childNodes) spare.set(identity(child), [...(spare.get(identity(child)) ?? []), child]);
  const children = wanted.map((fresh) => {
    const old = spare.get(identity(fresh))?.shift();
    if (old) patch(old, fresh);
    return old ?? fresh;
  });
  for (const unused of [...spare.values()].flat()) unused.remove();
  for (const [index, child] of children.entries()) {
    const there = parent.childNodes[index] ?? null;
    if (there !== child) parent.insertBefore(child, there);
  }
}

/** Makes the children of `parent` look like these, which must be new, by changing as little as it can. */
export function redraw(parent: HTMLElement, ...children: (Node | string | false)[]): void {
  const focused = parent.contains(document.activeElement) ? (document.activeElement as HTMLElement) : undefined;
  const nodes = children.filter((child) => child !== false && child !== "") as (Node | string)[];
  patchChildren(
    parent,
    nodes.map((child) => (typeof child === "string" ? new Text(child) : child)),
  );
  if (!focused) return;
  // A control that is gone or disabled would drop the focus to the top of the page.
  const isUsable = focused.isConnected && !focused.matches(":disabled");
  const next = isUsable ? focused : (parent.querySelector<HTMLElement>(FOCUSABLE) ?? parent);
  if (next === parent && !parent.hasAttribute("tabindex")) parent.tabIndex = -1;
  if (next !== document.activeElement) next.focus({ preventScroll: true });
}

/** Runs `draw`. A list that was scrolled to its end stays there, and one that the user has scrolled up stays put. */
export function followingEnd(list: HTMLElement, draw: () => void): void {
  const wasAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 8;
  draw();
  if (wasAtEnd) list.scrollTop = list.scrollHeight;
}
