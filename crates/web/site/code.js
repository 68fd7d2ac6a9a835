// The scene's faithful shaders: shown with this step's lines marked, and edited in place.

import { highlight } from "./retro_gles.js";
import { element, part } from "./page.js";

/** Each file's name, its published text and added lines, and the visitor's text if there is one. */
let files = [];
let scene;
const chosen = () => files[part("file").selectedIndex];

/** Draws the chosen file, with the line that an error names marked. */
function paint(wrongLine) {
  const { published, added, draft } = chosen();
  const lines = (draft ?? published).split("\n");
  const original = published.split("\n");
  // After an edit, a line keeps its mark for as long as it keeps its text.
  const addedTexts = new Set(original.filter((line, index) => added[index] && /\w/.test(line)));
  part("listing").replaceChildren(...JSON.parse(highlight(lines.join("\n"))).map((spans, index) => {
    const isAdded = draft === undefined || draft === published ? added[index] : addedTexts.has(lines[index]);
    const className = index + 1 === wrongLine ? "wrong" : isAdded ? "added" : "";
    return element("span", { className }, ...spans.map(([className, text]) => element("span", { className }, text)));
  }));
  const isEditing = draft !== undefined;
  part("code").classList.toggle("editing", isEditing);
  part("edit").hidden = isEditing;
  part("editor").hidden = part("apply").hidden = part("revert").hidden = !isEditing;
  if (isEditing && part("editor").value !== draft) part("editor").value = draft;
  part("code-note").textContent = isEditing ? "Run plays the scene with your text, on the faithful path."
    : added.includes(true) ? "Lines with + are what this step adds." : "The port's own shader.";
}

function scrollToLine(selector) {
  const line = part("listing").querySelector(selector);
  part("sheet").scrollTop = line ? line.offsetTop - 3 * line.offsetHeight : 0;
}

function showFile() {
  paint();
  scrollToLine(".added");
}

/** Follows the gallery to the scene at `index`, which is null for a visitor's own shader. */
export function showCode(gallery, index) {
  if (index === null) return toggleCode(false);
  if (index === scene) return;
  scene = index;
  files = JSON.parse(gallery.listings()).map(({ file, lines }) => ({
    file,
    published: lines.map(({ spans }) => spans.map(([, text]) => text).join("")).join("\n"),
    added: lines.map((line) => line.is_added),
  }));
  part("file").replaceChildren(...files.map(({ file }) => new Option(file)));
  showFile();
}

function toggleCode(isShown = part("code").hidden) {
  part("code").hidden = !isShown;
  document.body.classList.toggle("reading", isShown);
  part("show-code").setAttribute("aria-pressed", isShown);
  if (isShown) showFile();
}

/** `edit` plays a file's text, or with none the published one, and returns any error's message. */
export function takeEdits(edit) {
  const run = () => {
    const { file, draft } = chosen();
    const line = Number(edit(file, draft)?.split(`${file}:`)[1]?.match(/^\d+/));
    paint(line);
    if (line) scrollToLine(".wrong");
  };
  const setDraft = (text) => ((chosen().draft = text), paint());
  part("show-code").onclick = part("close-code").onclick = () => toggleCode();
  part("file").onchange = showFile;
  part("edit").onclick = () => setDraft(chosen().published);
  part("editor").oninput = ({ target }) => setDraft(target.value);
  part("editor").onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run();
  part("apply").onclick = run;
  part("revert").onclick = () => (setDraft(undefined), run());
}
