// The page by which a pupil comes in, for the first time or again. See src/server/class/door.rs.
import { Field, submitButton } from "../dialog";
import dialogStyles from "../dialog.css";
import { button, element, lang, languageButton, mount, query, Refusal, tr } from "../page";
import stageStyles from "../stage.css";
import classStyles from "./class.css";
import { inLanguage, shownCode } from "./common";
import styles from "./door.css";

interface Welcome {
  address: string;
  name: string;
  code: string;
}

type Way = "join" | "return";

/** In milliseconds. */
const TIMEOUT = 20_000;

async function askToEnter(way: Way, name: string, code: string): Promise<Welcome> {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), TIMEOUT);
  const ask = async () => {
    const body = JSON.stringify({ name, code });
    const response = await fetch(`door/${way}`, { method: "POST", body, signal: giveUp.signal });
    return { isIn: response.ok, said: await response.json() };
  };
  const silence = tr(
    "L'ordinateur du professeur ne répond pas. Réessaie.",
    "The teacher's computer does not answer. Try again.",
  );
  const reply = await ask().catch(() => undefined);
  if (!reply?.isIn) throw new Refusal(reply?.said[lang] ?? silence);
  return reply.said;
}

const enter = ({ address }: Welcome) => location.replace(inLanguage(address));

function greet(card: HTMLElement, welcome: Welcome): void {
  const start = button(tr("Je l'ai noté", "I have written it down"), () => enter(welcome), "main");
  card.replaceChildren(
    element("h1", {}, tr(`Bienvenue, ${welcome.name}`, `Welcome, ${welcome.name}`)),
    element("p", {}, tr("Voici ton code :", "Here is your code:")),
    element("p", { className: "own-code" }, shownCode(welcome.code)),
    element(
      "p",
      {},
      tr(
        "Note-le, et garde-le pour toi. Avec ton nom, il ouvre ton travail sur n'importe quelle machine.",
        "Write it down, and keep it to yourself. With your name, it opens your work on any machine.",
      ),
    ),
    start,
  );
  start.focus();
}

const required = (what: string) => (text: string) => (text ? undefined : what);

function form(card: HTMLElement): HTMLElement {
  const noName = required(tr("Écris ton prénom et ton nom.", "Write your first name and your surname."));
  const noCode = required(tr("Écris le code.", "Write the code."));
  const name = new Field(tr("Ton prénom et ton nom", "Your full name"), "", noName);
  name.input.setAttribute("autocapitalize", "words");
  const codes = {
    join: new Field(tr("Le code de la classe", "The class's code"), query.get("class") ?? "", noCode),
    return: new Field(tr("Ton code", "Your code"), "", noCode),
  };
  const refusal = element("p", { className: "dialog-fault", role: "alert" });
  const submit = submitButton(tr("Entrer", "Come in"));
  const tabs = {
    join: button(tr("Première fois", "First time"), () => choose("join")),
    return: button(tr("Je reviens", "I am back"), () => choose("return")),
  };
  let way: Way = "join";
  const choose = (chosen: Way) => {
    way = chosen;
    for (const each of ["join", "return"] as const) {
      tabs[each].ariaPressed = String(each === way);
      codes[each].element.hidden = each !== way;
    }
    refusal.textContent = "";
    (name.text ? codes[way] : name).input.focus();
  };
  const onsubmit = async (event: Event) => {
    event.preventDefault();
    if (submit.disabled || !name.check() || !codes[way].check()) return;
    refusal.textContent = "";
    submit.disabled = true;
    const asked = way;
    try {
      const welcome = await askToEnter(asked, name.text, codes[asked].text);
      if (asked === "join") greet(card, welcome);
      else enter(welcome);
    } catch (error) {
      refusal.textContent = (error as Error).message;
    }
    submit.disabled = false;
  };
  choose(query.has("back") ? "return" : "join");
  requestAnimationFrame(() => name.input.focus());
  const ways = element("div", { className: "ways" }, tabs.join, tabs.return);
  const fields = [name.element, codes.join.element, codes.return.element];
  return element("form", { noValidate: true, onsubmit }, ways, ...fields, refusal, submit);
}

mount([stageStyles, dialogStyles, classStyles, styles], async () => {
  document.title = tr("Entrer en classe", "Join the class");
  const card = element("div", { className: "card dialog-body" });
  card.append(element("h1", {}, document.title), form(card), languageButton());
  return element("main", { id: "door" }, card);
});
