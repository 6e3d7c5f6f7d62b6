// The part of Playwright's locators that the tests use.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { until } from "../waiting.js";

const portable = (text) => (text instanceof RegExp ? { source: text.source, flags: text.flags } : text);

export class Locator {
  /** `steps` lead from the document to the elements: see `find` in in-page.js. */
  constructor(page, steps) {
    this.page = page;
    this.steps = steps;
  }

  #then(step) {
    return new Locator(this.page, [...this.steps, step]);
  }

  locator = (css, options) => this.#then({ css }).filter(options);
  getByRole = (role, options = {}) => this.#then({ ...options, role, name: portable(options.name) });
  getByText = (text, options) => this.#then({ ...options, text: portable(text) });
  getByLabel = (label, options) => this.#then({ ...options, label: portable(label) });
  filter = ({ hasText, has, visible } = {}) =>
    this.#then({ filter: { hasText: portable(hasText), has: has?.steps, visible } });
  nth = (nth) => this.#then({ nth });
  first = () => this.nth(0);
  last = () => this.nth(-1);

  evaluateAll(work, argument) {
    const call = `([steps, argument]) => (${work})(driven.find(steps), argument)`;
    return this.page.evaluate(`(${call})(${JSON.stringify([this.steps, argument])})`);
  }

  /** Waits for the element, which must be the only one. */
  async evaluate(work, argument) {
    const onOne = `async (all, argument) => all.length && { count: all.length, value: await (${work})(all[0], argument) }`;
    const { count, value } = await until(
      () => JSON.stringify(this.steps),
      () => this.evaluateAll(onOne, argument),
    );
    assert.equal(count, 1, `several elements are ${JSON.stringify(this.steps)}`);
    return value;
  }

  count = () => this.evaluateAll((all) => all.length);
  all = async () => Array.from({ length: await this.count() }, (_, index) => this.nth(index));
  allTextContents = () => this.evaluateAll((all) => all.map((one) => one.textContent));
  isVisible = () => this.evaluateAll((all) => all.some(globalThis.driven.isVisible));
  isHidden = async () => !(await this.isVisible());
  isDisabled = () => this.evaluate((one) => one.disabled);
  isEnabled = async () => !(await this.isDisabled());
  isChecked = () => this.evaluate((one) => one.checked);
  textContent = () => this.evaluate((one) => one.textContent);
  inputValue = () => this.evaluate((one) => one.value);
  getAttribute = (name) => this.evaluate((one, name) => one.getAttribute(name), name);
  scrollIntoViewIfNeeded = () => this.evaluate((one) => one.scrollIntoViewIfNeeded());
  boundingBox = () =>
    this.evaluate((one) => {
      const { x, y, width, height } = one.getBoundingClientRect();
      return { x, y, width, height };
    });

  async waitFor({ state = "visible" } = {}) {
    const checks = {
      visible: this.isVisible,
      hidden: this.isHidden,
      attached: this.count,
      detached: async () => (await this.count()) === 0,
    };
    await until(() => `${JSON.stringify(this.steps)} is ${state}`, checks[state]);
  }

  #aim(position) {
    return until(
      () => `${JSON.stringify(this.steps)} can be clicked`,
      () => this.evaluate((one, position) => globalThis.driven.aim(one, position), position),
    );
  }

  async hover({ position } = {}) {
    const { x, y } = await this.#aim(position);
    await this.page.mouse.move(x, y);
  }

  async click({ position, ...options } = {}) {
    const { x, y } = await this.#aim(position);
    await this.page.mouse.click(x, y, options);
  }

  dblclick = (options) => this.click({ ...options, clickCount: 2 });
  check = async () => (await this.isChecked()) || this.click();
  uncheck = async () => (await this.isChecked()) && this.click();
  focus = () => this.evaluate((one) => one.focus());

  async press(keys) {
    await this.focus();
    await this.page.keyboard.press(keys);
  }

  async fill(text) {
    await this.waitFor();
    await this.evaluate((one, text) => {
      one.focus();
      if (["range", "color"].includes(one.type)) {
        one.value = text;
        for (const name of ["input", "change"]) one.dispatchEvent(new Event(name, { bubbles: true }));
      } else {
        document.execCommand("selectAll");
        document.execCommand(text ? "insertText" : "delete", false, text);
      }
    }, text);
  }

  async selectOption(wanted) {
    const select = (list, { value, label, index }) => {
      const isIt = (option) => option.value === value || option.label === label || option.index === index;
      const option = [...list.options].find(isIt);
      if (!option) return false;
      option.selected = true;
      for (const name of ["input", "change"]) list.dispatchEvent(new Event(name, { bubbles: true }));
      return true;
    };
    await until(
      () => `the option ${JSON.stringify(wanted)}`,
      () => this.evaluate(select, typeof wanted === "string" ? { value: wanted, label: wanted } : wanted),
    );
  }

  async setInputFiles(files) {
    const read = (file) => (typeof file === "string" ? { name: basename(file), buffer: readFileSync(file) } : file);
    const sent = [files].flat().map(read);
    const choose = (input, sent) => {
      const chosen = new DataTransfer();
      for (const { name, base64 } of sent)
        chosen.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      input.files = chosen.files;
      input.dispatchEvent(new Event("change", { bubbles: true }));
    };
    await this.evaluate(
      choose,
      sent.map(({ name, buffer }) => ({ name, base64: Buffer.from(buffer).toString("base64") })),
    );
  }
}
