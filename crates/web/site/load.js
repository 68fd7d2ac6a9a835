// Loads the program, showing how far that has come, and then starts the gallery.

import { part } from "./page.js";

export async function load() {
  const [bytes, { default: instantiate }, { open }] =
    await Promise.all([download("retro_gles_bg.wasm"), import("./retro_gles.js"), import("./gallery.js")]);
  await instantiate({ module_or_path: bytes });
  open();
}

async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} was answered with ${response.status}.`);
  // A compressed file's length says nothing of the bytes that come out of it.
  const length = response.headers.has("Content-Encoding") ? 0 : Number(response.headers.get("Content-Length"));
  const [reader, chunks] = [response.body.getReader(), []];
  let received = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    received += chunk.value.length;
    part("notice-text").textContent = `Loading… ${Math.round(received / 1000)} kB`;
    if (length) part("loading").value = received / length;
  }
  return new Blob(chunks).arrayBuffer();
}
