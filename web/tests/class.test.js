// A lesson under `engine class`: a teacher, a projector and three pupils, each in a browser of their own.

import assert from "node:assert/strict";
import { existsSync, readFileSync, utimesSync } from "node:fs";
import test from "node:test";
import { serve } from "./serving.js";
import { allowed, LAPTOP, PHONE, project, Tab, until, visitor } from "./support.js";

/** To look at the screens in French: CLASS_LANG=fr. */
const IS_FRENCH = process.env.CLASS_LANG === "fr";
const tr = (fr, en) => (IS_FRENCH ? fr : en);

const press = (tab, name) => tab.page.getByRole("button", { name, exact: true }).first().click();
const sees = (tab, text) => tab.page.getByText(text).first().waitFor();
const shot = (tab, name) => tab.shot(`class-${name}${tr("-fr", "")}`);
const row = (teacher, name) => teacher.page.locator("tbody tr", { hasText: name });
const shipped = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

/** A room's pages come over plain HTTP, where a browser has none of these. 127.0.0.1 alone is spared that. */
function asOnANetwork() {
  delete Navigator.prototype.locks;
  delete Navigator.prototype.clipboard;
  delete Navigator.prototype.storage;
  delete Crypto.prototype.randomUUID;
  delete Crypto.prototype.subtle;
}

async function browser(t, device = LAPTOP) {
  const context = await visitor(t, { ...device, locale: tr("fr-FR", "en-GB") });
  await context.addInitScript(asOnANetwork);
  return context;
}

async function openClass(t, folder, course, port = 0) {
  const words = ["class", course, "--dir", "class", "--no-browser", "--listen", `127.0.0.1:${port}`];
  const server = await serve(t, folder, [...words, "--lang", tr("fr", "en")]);
  const [teacher] = await server.prints(/^http:.*lang=..(?=\n)/m);
  allowed.push(`${new URL(teacher).origin}/`);
  return { ...server, teacher, port: new URL(server.url).port };
}

async function knock(tab, name, code) {
  await tab.page.getByLabel(tr("Ton prénom et ton nom", "Your full name")).fill(name);
  if (code) await tab.page.getByLabel(tr("Ton code", "Your code")).fill(code);
  await press(tab, tr("Entrer", "Come in"));
}

async function join(context, url, name) {
  const tab = await Tab.open(context, url, [800, 600]);
  await knock(tab, name);
  tab.code = await tab.page.locator(".own-code").textContent();
  await press(tab, tr("Je l'ai noté", "I have written it down"));
  await tab.page.locator(".results").waitFor();
  return tab;
}

async function type(tab, text) {
  await tab.page.locator(".cm-content").press("Control+a");
  await tab.page.keyboard.insertText(text);
}

function holds(folder, path, expected) {
  const read = () => (existsSync(folder.path(path)) ? readFileSync(folder.path(path), "utf8") : "no file");
  return until(
    () => `${expected} in ${path}, which has ${read()}`,
    () => read() === expected,
  );
}

async function openProjector(teacher) {
  const [page] = await Promise.all([
    teacher.page.context().waitForEvent("page"),
    press(teacher, tr("Ouvrir le projecteur", "Open the projector")),
  ]);
  return Object.assign(new Tab(), { page });
}

/** Grades the class's folder, and types `Remark N` for each pupil in the marking page. */
async function commentOnEach(t, folder, names) {
  const words = ["grade", "lua", "class", "--out", "marks", "--time-limit", "60", "--open", "--no-browser"];
  const server = await serve(t, folder, [...words, "--lang", tr("fr", "en")]);
  const page = await (await browser(t)).newPage();
  await page.goto(server.url);
  for (const [index, name] of names.entries()) {
    await page.getByLabel(tr("Aller à", "Go to")).selectOption({ index });
    await page.getByRole("heading", { name }).first().waitFor();
    await page.getByLabel(tr("Commentaire pour l'élève", "Comment for the pupil")).fill(`Remark ${index}`);
  }
  await page.getByRole("button", { name: tr("Mettre les fichiers à jour", "Update the files") }).click();
  await until(
    () => "the last comment in its pupil's page",
    () => readFileSync(folder.path(`marks/feedback/${names.at(-1)}.html`), "utf8").includes("Remark"),
  );
  await page.close();
  await server.stop();
}

test("a lesson goes from joining to feedback, through a restart of the server", async (t) => {
  const folder = project();
  let room = await openClass(t, folder, "lua");
  const teacher = await Tab.open(await browser(t), room.teacher);
  await sees(teacher, tr("Personne n'est encore entré", "Nobody has come in yet"));
  const wall = await openProjector(teacher);
  await sees(wall, room.url.replace("http://", ""));
  await shot(wall, "address");
  assert.notEqual(new URL(wall.page.url()).origin, new URL(room.teacher).origin);
  assert.equal(await wall.page.evaluate("opener"), null);

  const ada = await join(await browser(t), room.url, "Ada Lovelace");
  const alan = await join(await browser(t), room.url, "Alan");
  const grace = await join(await browser(t), room.url, "Grace");
  await sees(wall, /: 3$/);
  const solution = shipped("courses/lua/solution/lua/ex1.lua");
  const slip = (line) => `${"\n".repeat(line)}function draw() -- <img src=x onerror="document.title = 'ran'">\n`;
  await type(ada, `-- By Ada\n${solution.replace("650", "50")}`);
  await type(alan, slip(1));
  await type(grace, slip(2));
  await press(grace, tr("Demander de l'aide", "Ask for help"));
  await holds(folder, "class/Alan/lua/ex1.lua", slip(1));
  await teacher.page.locator(".mistake", { hasText: /^2.*end.*AlanGrace$/ }).waitFor();
  await row(teacher, "Grace").locator(".asks").waitFor();
  await row(teacher, "Ada").locator(".failing").waitFor();
  await shot(teacher, "teacher");
  await shot(grace, "pupil");
  await press(teacher, tr("C'est fait", "Done"));
  await sees(grace, tr("Demander de l'aide", "Ask for help"));
  await press(teacher, "Alan");
  await sees(teacher, "<img src=x");
  assert.equal(await teacher.page.locator("img").count(), 0);
  await press(teacher, tr("Fermer", "Close"));

  await press(teacher, "Ada Lovelace");
  await sees(teacher, "-- By Ada");
  await shot(teacher, "code");
  await press(teacher, tr("Projeter sans le nom", "Project without the name"));
  await wall.page.locator(".stage.stepping").waitFor();
  await shot(wall, "stepper");
  await wall.page.keyboard.press("Escape");
  await wall.page.locator(".stepper").waitFor({ state: "hidden" });
  await sees(wall, "-- By …");
  assert.doesNotMatch(await wall.page.locator("main").textContent(), /Ada|Lovelace/);
  await shot(wall, "listing");
  await wall.page.close();

  await type(ada, "function draw()\n  local sizes = { 60 }\n  gfx.circle(650, 120, sizes[0] + 1)\nend\n");
  await row(teacher, "Ada")
    .locator(".error", { hasText: tr("à l'indice 0", "at index 0") })
    .waitFor();

  // One pupil goes on with no server. Another closes the tab too, and that browser keeps the work.
  await room.stop();
  await sees(teacher, tr("Le moteur ne répond plus", "The engine no longer answers"));
  await type(ada, solution);
  await sees(ada, tr("Réussi ! Au suivant", "Passed! On to the next"));
  await sees(ada, tr(/^pas enregistré$/, /^not saved$/));
  await shot(ada, "gone");
  await type(alan, "-- with no server\n");
  await sees(alan, tr(/^pas enregistré$/, /^not saved$/));
  const alansPage = alan.page.url();
  await alan.page.close();
  room = await openClass(t, folder, "lua", room.port);
  await holds(folder, "class/Ada Lovelace/lua/ex1.lua", solution);
  await row(teacher, "Ada").locator(".done").waitFor();
  const alanAgain = await Tab.open(alan.page.context(), alansPage);
  await holds(folder, "class/Alan/lua/ex1.lua", "-- with no server\n");

  // The next pupil at Grace's machine finds nothing of hers, and she goes on from a phone.
  const gracesPage = grace.page.url();
  await press(grace, "Grace");
  await press(grace, tr("Me déconnecter", "Sign out"));
  await sees(grace, tr("Je reviens", "I am back"));
  await grace.page.goto(gracesPage);
  await knock(grace, "Grace", ada.code);
  await sees(grace, tr("ne vont pas ensemble", "do not go together"));
  await shot(grace, "door");
  await grace.page.close();
  const phone = await Tab.open(await browser(t, PHONE), new URL(room.url).origin);
  await press(phone, tr("Je reviens", "I am back"));
  await knock(phone, "grace", grace.code);
  await phone.page.locator(".cm-content", { hasText: "onerror" }).waitFor({ state: "attached" });
  await phone.page.locator(".results").waitFor();

  const names = ["Ada Lovelace", "Alan", "Grace"];
  const ownCode = ["gfx.circle(650", "-- with no server", "onerror"];
  await commentOnEach(t, folder, names);
  const pages = names.map((name) => `marks/feedback/${name}.html`);
  const script = '<script>document.body.append("a script ran")</script>';
  for (const page of pages) folder.write(page, readFileSync(folder.path(page), "utf8") + script);
  await press(teacher, tr("Rendre les notes…", "Give back…"));
  const choosePages = () => teacher.page.locator("input[type=file]").setInputFiles(pages.map(folder.path));
  await choosePages();
  // Chromium notices the change by the file's time.
  utimesSync(folder.path(pages[0]), 0, 0);
  await press(teacher, tr("Rendre", "Give back"));
  await sees(teacher, tr("Choisissez-le à nouveau.", "Choose it again."));
  await choosePages();
  await press(teacher, tr("Rendre", "Give back"));
  for (const name of names) await sees(teacher, `✓ ${name}`);
  await shot(teacher, "giving-back");
  for (const [index, pupil] of [ada, alanAgain, phone].entries()) {
    const [page] = await Promise.all([
      pupil.page.context().waitForEvent("page"),
      press(pupil, tr("Lire la correction", "Read the feedback")),
    ]);
    await page.waitForLoadState();
    const read = await page.locator("body").innerText();
    assert.deepEqual(read.match(/Remark \d|a script ran/g), [`Remark ${index}`]);
    assert.ok(read.startsWith(names[index]), read);
    assert.deepEqual(
      ownCode.filter((code) => read.includes(code)),
      [ownCode[index]],
    );
  }
  await shot(phone, "phone");
});

test("a variant is shared with the room, and the bots' tournament goes on the wall", async (t) => {
  const variant = shipped("courses/boules/solution/boules/variants/perso.lua");
  const bot = (x) => `return function(match) return { x = ${x}, y = 60 + 35 * match.turns_played } end`;
  const folder = project({
    "class/Ada/boules/variants/perso.lua": `-- Ada's\n${variant}`,
    "class/Ada/boules/bots/robot.lua": bot(200),
    "class/Grace/boules/bots/robot.lua": bot(600),
  });
  const room = await openClass(t, folder, "boules");
  const teacher = await Tab.open(await browser(t), room.teacher);
  const alan = await join(await browser(t), room.url, "Alan");
  await press(teacher, "Ada");
  await teacher.page.getByLabel(tr("Fichier", "File")).selectOption("boules/variants/perso.lua");
  await press(teacher, tr("Partager cette variante…", "Share this variant…"));
  await teacher.page.getByLabel(tr("Sans nom", "With no name")).check();
  await press(teacher, tr("Partager", "Share"));
  await press(alan, tr("L'essayer", "Try it"));
  await sees(alan, "-- …'s");
  await alan.page.locator("dialog .curtain[role=status]").waitFor({ state: "detached" });
  await shot(alan, "trying");
  await press(alan, tr("En garder une copie", "Keep a copy"));
  await holds(folder, "class/Alan/boules/variants/perso_2.lua", `-- …'s\n${variant}`);
  const starter = shipped(`courses/boules/start/boules/variants/perso.${tr("fr", "en")}.lua`);
  await holds(folder, "class/Alan/boules/variants/perso.lua", starter);
  await alan.page.close();

  await press(teacher, tr("Élèves et codes…", "Pupils and codes…"));
  await teacher.page.locator("dialog li", { hasText: "Alan" }).getByRole("button").first().click();
  await sees(teacher, alan.code);
  await shot(teacher, "codes");
  await press(teacher, tr("Fermer", "Close"));

  await press(teacher, tr("Tournoi…", "Tournament…"));
  await sees(teacher, /^Ada, Grace$/);
  await shot(teacher, "entrants");
  await press(teacher, tr("Lancer", "Start"));
  const wall = await openProjector(teacher);
  await sees(wall, tr("2 matchs joués", "2 matches played"));
  await sees(wall, tr("Ada contre Grace", "Ada against Grace"));
  await wall.page.locator(".curtain[role=status]").waitFor({ state: "detached" });
  await shot(wall, "tournament");
  await press(wall, tr("Match suivant", "Next match"));
  await sees(wall, tr("Grace contre Ada", "Grace against Ada"));
});
