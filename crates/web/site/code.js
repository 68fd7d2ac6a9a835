// The scene's faithful shaders: shown with this step's lines marked, and edited in place.

import { highlight } from "./retro_gles.js";
import { Draft, offerUndo } from "./drafts.js";
import { element, part } from "./page.js";

const editor = part("editor");
/** By scene: each file's name, its published text and added lines, and the visitor's draft. */
const filesOf = new Map();
let files = [];
let showUndo;
const chosen = () => files[part("file").selectedIndex];

/** Draws the chosen file, with the line that an error names marked. */
function paint(wrongLine) {
  const { published, added, draft, isEditing } = chosen();
  const text = isEditing ? draft.text : published;
  const lines = text.split("\n");
  // After an edit, a line keeps its mark for as long as it keeps its text.
  const addedTexts = new Set(published.split("\n").filter((line, index) => added[index] && /\w/.test(line)));
  part("listing").replaceChildren(...JSON.parse(highlight(text)).map((spans, index) => {
    const isAdded = text === published ? added[index] : addedTexts.has(lines[index]);
    const className = index + 1 === wrongLine ? "wrong" : isAdded ? "added" : "";
    return element("span", { className }, ...spans.map(([className, text]) => element("span", { className }, text)));
  }));
  part("code").classList.toggle("editing", isEditing);
  part("edit").hidden = isEditing;
  editor.hidden = part("apply").hidden = part("revert").hidden = !isEditing;
  if (editor.value !== text) editor.value = text;
  part("code-note").textContent = isEditing ? "Run plays the scene with your text, which this browser keeps."
    : added.includes(true) ? "Lines with + are what this step adds." : "The port's own shader.";
  showUndo();
}

function scrollToLine(selector) {
  const line = part("listing").querySelector(selector);
  part("sheet").scrollTop = line ? line.offsetTop - 3 * line.offsetHeight : 0;
}

function showFile() {
  paint();
  scrollToLine(".added");
}

function readFiles(gallery, scene) {
  return JSON.parse(gallery.listings()).map(({ file, lines }) => {
    const draft = new Draft(`${scene} ${file}`);
    const published = lines.map(({ spans }) => spans.map(([, text]) => text).join("")).join("\n");
    return { file, published, added: lines.map((line) => line.is_added), draft, isEditing: Boolean(draft.text) };
  });
}

/** Follows the gallery to the scene of this name. A visitor's own shader has none. */
export function showCode(gallery, scene) {
  if (!scene) return toggleCode(false);
  if (!filesOf.has(scene)) filesOf.set(scene, readFiles(gallery, scene));
  if (files === filesOf.get(scene)) return;
  files = filesOf.get(scene);
  part("file").replaceChildren(...files.map(({ file }) => new Option(file)));
  part("file").selectedIndex = Math.max(0, files.findIndex(({ isEditing }) => isEditing));
  showFile();
}

export function toggleCode(isShown = part("code").hidden) {
  part("code").hidden = !isShown;
  document.body.classList.toggle("reading", isShown);
  part("show-code").setAttribute("aria-pressed", isShown);
  if (isShown) showFile();
}

/** So that the next key is typed, and is no command. On a phone it would bring up the keyboard. */
function focusEditor() {
  if (!matchMedia("(pointer: coarse)").matches) editor.focus({ preventScroll: true });
}

function startEditing() {
  const { published, added, draft } = chosen();
  chosen().isEditing = true;
  draft.replace(published);
  paint();
  const before = published.split("\n").slice(0, Math.max(0, added.indexOf(true)));
  editor.selectionStart = editor.selectionEnd = before.reduce((sum, line) => sum + line.length + 1, 0);
  focusEditor();
}

/** `edit` plays a file's text, or with none the published one, and returns any error, which may have a `line`. */
export function takeEdits(edit) {
  const run = () => {
    const { file, draft, isEditing } = chosen();
    const line = edit(file, isEditing ? draft.text : undefined)?.line;
    paint(line);
    if (line) scrollToLine(".wrong");
    focusEditor();
  };
  const runVersion = () => {
    chosen().isEditing = Boolean(chosen().draft.text);
    run();
  };
  showUndo = offerUndo(part("code"), () => chosen().draft, runVersion);
  part("show-code").onclick = part("close-code").onclick = () => toggleCode();
  part("file").onchange = showFile;
  part("edit").onclick = startEditing;
  part("apply").onclick = run;
  part("revert").onclick = () => {
    const { draft, published } = chosen();
    if (draft.text === published) draft.type("");
    draft.replace("");
    runVersion();
  };
  editor.addEventListener("input", () => {
    chosen().draft.type(editor.value);
    paint();
  });
  // The field scrolls by itself as a line outgrows it, and would then lie askew over the listing.
  editor.addEventListener("scroll", () => editor.scrollTo(0, 0));
  editor.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
  });
}
