// A visitor's own shader: pasted, typed, dropped or picked. It stays in the page.

import { add_file, forget_files } from "./retro_gles.js";
import { part, say } from "./page.js";

const MOST_BYTES = 64 << 20;
const isPicture = (name) => /\.(png|jpe?g)$/i.test(name);

/** Which of these files is the shader. `.` is all of them, as Shadertoy's tabs. */
function shaderAmong(names) {
  if (names.some((name) => /^[Ii]mage\.(glsl|frag|fs)$/.test(name))) return ".";
  const texts = names.filter((name) => !isPicture(name));
  return texts.find((name) => /\.(json|frag|fs|lua)$/i.test(name)) ?? texts[0];
}

/** Calls `open` with the name of each shader that the visitor gives. */
export function takeShaders(open) {
  const run = (files) => {
    const name = shaderAmong(files.map(([name]) => name));
    if (!name) return say("That is no shader. Give a picture together with the shader that reads it.");
    forget_files();
    files.forEach(([name, bytes]) => add_file(name, bytes));
    // The prefix keeps a file that is called `life` from being taken for the demo.
    open(name === "." ? name : `./${name}`);
  };
  const runText = () => run([["pasted", new TextEncoder().encode(part("source").value)]]);
  const runFiles = async (files) => {
    if (files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) return say("That is more than 64 MiB.");
    const read = async (file) => [file.name, new Uint8Array(await file.arrayBuffer())];
    await Promise.all(files.map(read)).then(run, () => say("That cannot be read. Drop a folder's files, not the folder."));
  };
  const runGiven = (event, given) => {
    event.preventDefault();
    if (given.files.length) return runFiles([...given.files]);
    [part("source").value, part("own").open] = [given.getData("text"), true];
    runText();
  };
  part("run").onclick = runText;
  part("files").onchange = ({ target }) => runFiles([...target.files]).then(() => (target.value = ""));
  document.addEventListener("paste", (event) => event.target.matches?.("input, textarea") || runGiven(event, event.clipboardData));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => runGiven(event, event.dataTransfer));
}
