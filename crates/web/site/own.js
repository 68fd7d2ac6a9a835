// A visitor's own shader: pasted, typed, dropped or picked. It stays in the page.

import { add_file, forget_files } from "./retro_gles.js";
import { toggleCode } from "./code.js";
import { Draft, offerUndo } from "./drafts.js";
import { part, say } from "./page.js";

const MOST_BYTES = 64 << 20;
const isPicture = (name) => /\.(png|jpe?g)$/i.test(name);

/** Which of these files is the shader. `.` is all of them, as Shadertoy's tabs. */
function shaderAmong(names) {
  if (names.some((name) => /^[Ii]mage\.(glsl|frag|fs)$/.test(name))) return ".";
  const texts = names.filter((name) => !isPicture(name));
  return texts.find((name) => /\.(json|frag|fs|lua)$/i.test(name)) ?? texts[0];
}

const field = part("source");
const draft = new Draft("own");
/** The files that were last dropped or picked, each as its name and its bytes. */
let dropped;

/** Calls `open` with the name of each shader that the visitor gives. */
export function takeShaders(open) {
  const run = (files) => {
    const name = shaderAmong(files.map(([name]) => name));
    forget_files();
    files.forEach(([name, bytes]) => add_file(name, bytes));
    // The prefix keeps a file that is called `life` from being taken for the demo.
    open(name === "." ? name : `./${name}`);
  };
  const runText = () => run([["pasted", new TextEncoder().encode(draft.text)]]);
  const runVersion = () => {
    field.value = draft.text;
    showUndo();
    if (draft.text) runText();
  };
  const showUndo = offerUndo(part("own"), () => draft, runVersion);

  const takeText = (text) => {
    if (!text.trim()) return;
    draft.replace(text);
    toggleCode(false);
    part("own").open = true;
    runVersion();
    part("run").scrollIntoView({ block: "nearest" });
  };
  const takeFiles = async (files) => {
    if (files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) return say("That is more than 64 MiB.");
    const name = shaderAmong(files.map(({ name }) => name));
    if (!name) return say("That is no shader. Give a picture together with the shader that reads it.");
    try {
      dropped = await Promise.all(files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]));
    } catch {
      return say("That cannot be read. Drop a folder's files, not the folder.");
    }
    Object.assign(part("run-files"), { hidden: false, textContent: `Run ${name === "." ? "your tabs" : name} again` });
    run(dropped);
  };

  field.value = draft.text;
  part("own").open = Boolean(draft.text);
  showUndo();
  field.addEventListener("input", () => draft.type(field.value));
  part("run").onclick = runText;
  part("run-files").onclick = () => run(dropped);
  part("files").onchange = ({ target }) => takeFiles([...target.files]).then(() => (target.value = ""));
  takeTransfers((given) => (given.files.length ? takeFiles([...given.files]) : takeText(given.getData("text"))));
}

/** Calls `take` with what is pasted or dropped on the page, unless that is text for a field. */
function takeTransfers(take) {
  const isInField = ({ target }) => target.matches?.("textarea, [type=text]");
  document.addEventListener("paste", (event) => {
    if (isInField(event)) return;
    event.preventDefault();
    take(event.clipboardData);
  });
  // A word or a link that is dragged from the page itself is no shader.
  let isFromPage = false;
  document.addEventListener("dragstart", () => (isFromPage = true));
  document.addEventListener("dragend", () => (isFromPage = false));
  for (const type of ["dragover", "drop"]) {
    document.addEventListener(type, (event) => {
      if (isInField(event) && !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (isFromPage) event.dataTransfer.dropEffect = "none";
      else if (type === "drop") take(event.dataTransfer);
    });
  }
}
