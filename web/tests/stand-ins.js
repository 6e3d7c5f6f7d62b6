// What only Chromium's driver does well is done by the page in the other browsers.

import { until } from "./waiting.js";

/** As a paste, since typing would have an editor indent each line and close each bracket. */
export function insertText(page, text) {
  return page.evaluate((text) => {
    const paste = new Event("paste", { bubbles: true, cancelable: true });
    paste.clipboardData = new DataTransfer();
    paste.clipboardData.setData("text/plain", text);
    if (document.activeElement.dispatchEvent(paste)) document.execCommand("insertText", false, text);
  }, text);
}

function catchNextDownload() {
  const { createObjectURL } = URL;
  let last;
  globalThis.downloaded = undefined;
  URL.createObjectURL = (blob) => {
    last = blob;
    return createObjectURL(blob);
  };
  HTMLAnchorElement.prototype.click = function () {
    const reader = new FileReader();
    reader.onload = () => {
      globalThis.downloaded = { name: this.download, base64: reader.result.split(",")[1] };
    };
    reader.readAsDataURL(last);
  };
}

/** The file that `action` makes the page offer. The browser itself never gets it. */
export async function download(page, action) {
  await page.evaluate(catchNextDownload);
  await action();
  const { name, base64 } = await until(
    () => "a download",
    () => page.evaluate("globalThis.downloaded"),
  );
  return { name, bytes: Buffer.from(base64, "base64") };
}
