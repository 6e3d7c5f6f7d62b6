// Takes the docs' pictures of the workshop, in both languages: a screenshot, and the animation that opens the README.
// In that film, a variant of Boules is edited during a match.
// The page's clock is stopped and moved on by hand for each picture, so a slow machine gives the same film.
// It needs Chromium and ffmpeg. Run it with `ENGINE=/path/to/engine node web/pictures.js`.

import { execFileSync } from "node:child_process";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { ACCENT, boulesLayout, LAPTOP, project, Tab, until, visitor } from "./tests/support.js";

const PICTURES_A_SECOND = 15;
const WINDOW = { width: 1100, height: 490 };

/** The share of the window that the game gets, as the workshop remembers it once its bar has been dragged. */
const LAYOUT = { version: 1, "game width": 47 };

const LANGUAGES = [
  { locale: "en-GB", suffix: "", words: { lake: "lake", size: "size", ball: "ball", splash: "Splash!" } },
  { locale: "fr-FR", suffix: ".fr", words: { lake: "lac", size: "taille", ball: "boule", splash: "Plouf !" } },
];

const inDocs = (name) => fileURLToPath(new URL(`../docs/images/${name}`, import.meta.url));

const variant = ({ lake, size, ball, splash }) => `local ${lake} = variant {}
local centre = { x = 400, y = 400 }
local ${size} = 60

function ${lake}:draw_background()
  gfx.circle(400, 400, ${size}, "navy")
end

function ${lake}:refuse(match, ${ball})
  if geom.gap(${ball}, centre) < ${size} then
    return "${splash}"
  end
end

return ${lake}`;

/** Runs in the page. It counts the requests that the engine's worker has yet to answer. */
function countRequests() {
  window.unanswered = 0;
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      // A worker also sends the bytes that it has unpacked, which are no answer.
      this.addEventListener("message", ({ data }) => {
        if (data?.answer) window.unanswered--;
      });
    }

    postMessage(message) {
      if (message.request) window.unanswered++;
      super.postMessage(message);
    }
  };
}

/** Takes numbered pictures of the editor and the game, into a project's folder. */
class Camera {
  #taken = 0;

  constructor(page, folder, clip) {
    Object.assign(this, { page, folder, clip });
  }

  /** Lets this much of the page's time go by, and films it. */
  async film(seconds) {
    const isIdle = () => this.page.evaluate(() => window.unanswered === 0);
    for (let left = Math.round(seconds * PICTURES_A_SECOND); left > 0; left--) {
      await this.page.clock.fastForward(Math.round(1000 / PICTURES_A_SECOND));
      await until(() => "the engine's answer", isIdle);
      this.#taken++;
      await this.page.screenshot({ path: this.folder.path(`${this.#taken}.png`), clip: this.clip, caret: "initial" });
    }
  }

  save(path) {
    const pictures = ["-framerate", `${PICTURES_A_SECOND}`, "-i", this.folder.path("%d.png")];
    const onePalette = "split[a][b];[a]palettegen[palette];[b][palette]paletteuse=dither=none";
    execFileSync("ffmpeg", ["-loglevel", "error", "-y", ...pictures, "-vf", onePalette, path]);
  }
}

const boules = boulesLayout();
const site = project();
site.engine("export", "--workshop", "--out", "workshop");

/** Opens the workshop, writes the variant, and starts a match. */
async function prepare(t, locale, words) {
  const localStorage = [{ name: "engine layout", value: JSON.stringify(LAYOUT) }];
  const origins = [{ origin: new URL(site.url("")).origin, localStorage }];
  const context = await visitor(t, { viewport: WINDOW, locale, storageState: { cookies: [], origins } });
  await context.addInitScript(countRequests);
  await context.clock.install();
  const tab = await Tab.open(context, site.url("workshop/"));
  await tab.page.locator(".cm-content").press("Control+a");
  await tab.page.keyboard.insertText(variant(words));
  // The button is recognised by its colour, at a point that the longer French label would cover.
  const [x, y] = boules.next;
  await tab.startMatch({ ...boules, next: [x - 25, y] });
  await tab.shows(boules.at(400, 400), "#000080");
  return tab;
}

/** Selects the text `old`, types another, and saves. */
async function retype(page, camera, old, text) {
  const line = page.locator(".cm-line", { hasText: old }).first();
  const fromTheEnd = (await line.textContent()).split(old).at(-1).length;
  await line.click();
  await page.keyboard.press("End");
  for (let count = 0; count < fromTheEnd; count++) await page.keyboard.press("ArrowLeft");
  for (const _ of old) await page.keyboard.press("Shift+ArrowLeft");
  await camera.film(0.6);
  for (const letter of text) {
    await page.keyboard.type(letter);
    await camera.film(0.15);
  }
  await page.keyboard.press("Control+s");
}

for (const { locale, suffix, words } of LANGUAGES) {
  test(`the screenshot, in ${locale}`, async (t) => {
    const context = await visitor(t, { ...LAPTOP, locale });
    const tab = await Tab.open(context, site.url("workshop/"));
    const [x, y] = boules.play;
    await tab.shows([x - 50, y], ACCENT);
    await tab.page.screenshot({ path: inDocs(`workshop${suffix}.png`) });
  });

  test(`the animation, in ${locale}`, async (t) => {
    const tab = await prepare(t, locale, words);
    const { page } = tab;
    const { x, y } = await page.locator(".desk > :last-child").boundingBox();
    const camera = new Camera(page, project(), { x, y, width: WINDOW.width - x, height: WINDOW.height - y });
    const aim = (across, down) => tab.click(boules.at(across, down), "hover");
    const play = async (across, down) => {
      await aim(across, down);
      await camera.film(0.3);
      await tab.click(boules.at(across, down));
      await camera.film(0.5);
    };
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 10_000);

    await play(85, 330);
    await play(715, 300);
    await play(150, 670);
    await retype(page, camera, "60", "240");
    await camera.film(1.4);
    await retype(page, camera, "navy", "teal");
    await camera.film(1.2);
    await aim(480, 470);
    await camera.film(1.2);
    await play(660, 660);
    await play(400, 725);
    await camera.film(0.8);
    camera.save(inDocs(`live-edit${suffix}.gif`));
  });
}
