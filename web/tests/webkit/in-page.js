// Runs in each page, before its own scripts. It finds elements as Playwright's locators do, and notes what
// WebDriver does not report.

import { computeAccessibleName, getRole, isInaccessible } from "dom-accessibility-api";

const squeezed = (text) => text.replace(/\s+/g, " ").trim();

function matches(text, wanted, exact) {
  if (wanted.source !== undefined) return new RegExp(wanted.source, wanted.flags).test(text);
  if (exact) return squeezed(text) === squeezed(wanted);
  return squeezed(text).toLowerCase().includes(squeezed(wanted).toLowerCase());
}

function isVisible(element) {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
}

function hasRole(element, { role, name, exact, ...states }) {
  if (getRole(element) !== role || isInaccessible(element)) return false;
  if (!element.checkVisibility() && element.localName !== "option") return false;
  const isIn = ([state, value]) => String(element[state] ?? element.getAttribute(`aria-${state}`)) === String(value);
  return Object.entries(states).every(isIn) && (!name || matches(computeAccessibleName(element), name, exact));
}

/** Only the innermost element that has it. */
function hasText(element, { text, exact }) {
  const has = (one) =>
    !["script", "style", "noscript"].includes(one.localName) && matches(one.textContent, text, exact);
  return has(element) && ![...element.children].some(has);
}

function hasLabel(element, { label, exact }) {
  const isLabelled = element.labels?.length || element.matches("[aria-label], [aria-labelledby]");
  return isLabelled && matches(computeAccessibleName(element), label, exact);
}

function inside(root, step) {
  if (step.css) return [...root.querySelectorAll(step.css.replace(/^>/, ":scope >"))];
  // The body also holds the engine, as megabytes of text.
  const top = root === document ? ":is(body > :not(script, #licences), body > :not(script, #licences) *)" : "*";
  const test = step.role ? hasRole : step.label ? hasLabel : hasText;
  return [...root.querySelectorAll(top)].filter((element) => test(element, step));
}

function passes(element, { hasText, has, visible }) {
  if (hasText && !matches(element.textContent, hasText)) return false;
  if (visible !== undefined && isVisible(element) !== visible) return false;
  return !has || find(has, element).length > 0;
}

function find(steps, root = document) {
  let found = [root];
  for (const step of steps) {
    if (step.nth !== undefined) found = [found.at(step.nth) ?? []].flat();
    else if (step.filter) found = found.filter((element) => passes(element, step.filter));
    else found = [...new Set(found.flatMap((one) => inside(one, step)))];
  }
  return found;
}

/** Where to click, unless the element is hidden, disabled or covered. */
function aim(element, position) {
  if (!isVisible(element) || element.disabled) return null;
  element.scrollIntoViewIfNeeded();
  const box = element.getBoundingClientRect();
  const x = Math.round(box.x + (position?.x ?? box.width / 2));
  const y = Math.round(box.y + (position?.y ?? box.height / 2));
  return element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}

const events = [];

function watch() {
  const { log } = console;
  console.log = (...values) => {
    events.push({ kind: "console", text: values.join(" ") });
    log(...values);
  };
  const fail = (text) => events.push({ kind: "weberror", text });
  addEventListener("error", (event) => fail(event.message));
  addEventListener("securitypolicyviolation", (event) => fail(`${event.violatedDirective}: ${event.blockedURI}`));
  // Later, since the page may yet say that it has dealt with it.
  addEventListener("unhandledrejection", (event) =>
    setTimeout(() => event.defaultPrevented || fail(`${event.reason}`)),
  );
}

if (!globalThis.driven) {
  globalThis.driven = { find, isVisible, aim, events };
  watch();
}
