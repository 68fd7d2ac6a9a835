// The page's half of src/host/web: events in, text out. All drawing is on the other side.

import load, { Gallery, scenes, take_remarks } from "./retro_gles.js";
import { listScenes, showControls } from "./controls.js";
import { takeShaders } from "./own.js";
import { testDevice } from "./test.js";

const part = (id) => document.getElementById(id);
const [stage, canvas] = [part("stage"), part("canvas")];
const space = () => [stage.offsetWidth, stage.offsetHeight, devicePixelRatio];
const say = (text) => (part("message").textContent = text);

let gallery;
let query = location.search;
let pendingFrame;
let pendingAddress;
let pendingTour;
// A browser does not tell its refresh rate: it is the shortest recent gap between frames.
let gaps = [];
let lastFrame = 0;

function start() {
  try {
    gallery = new Gallery(canvas, query, ...space());
  } catch (error) {
    say(error.message);
    // If it is the address that cannot be drawn, the gallery still opens.
    if (!query) return;
    query = "";
    return start();
  }
  part("panel").hidden = false;
  refresh();
}

function refresh() {
  const shown = JSON.parse(gallery.describe());
  for (const id of ["about", "credit", "renderer"]) part(id).textContent = shown[id];
  part("scene").value = shown.scene ?? "";
  if (!shown.own) part("remarks").textContent = "";
  part("transport").hidden = !shown.animated;
  part("pause").textContent = shown.paused ? "Play" : "Pause";
  [canvas.style.width, canvas.style.height] = shown.points.map((points) => `${points}px`);
  showControls(part("controls"), shown.controls, (index, text) => act(() => gallery.set_control(index, text)));
  query = shown.query;
  // Safari allows only a few changes of address a second.
  clearTimeout(pendingAddress);
  // An address cannot hold a visitor's own shader.
  if (!shown.own) pendingAddress = setTimeout(() => history.replaceState(null, "", `?${query}`), 200);
  pendingFrame ??= requestAnimationFrame(draw);
}

function draw(now) {
  pendingFrame = undefined;
  if (!gallery || part("results").open) return;
  gaps = [...gaps.slice(-30), now - lastFrame];
  lastFrame = now;
  try {
    // Below 30 Hz it is the device that is slow, not the screen, and the demo slows down with it.
    const rate = 1000 / Math.min(...gaps);
    if (gallery.draw(rate < 28 ? 60 : rate)) refresh();
    const wait = gallery.wait();
    clearTimeout(pendingTour);
    if (wait <= 0) pendingFrame ??= requestAnimationFrame(draw);
    else if (wait) pendingTour = setTimeout(refresh, 1000 * wait);
  } catch (error) {
    say(error.message);
  }
}

/** Does something to the gallery. If that fails, it says why, and the scene carries on as it was. */
function act(change, clearsMessage = true) {
  if (!gallery) return;
  if (clearsMessage) say("");
  try {
    change();
  } catch (error) {
    say(error.message);
  }
  refresh();
}

function openOwn(name) {
  take_remarks();
  act(() => gallery.open(name));
  part("remarks").textContent = take_remarks();
}

function key(event) {
  if (!gallery || event.target.matches("input, select, textarea")) return;
  const isRead = gallery.key(event.keyCode, event.type === "keydown");
  if (isRead && event.keyCode >= 32 && event.keyCode <= 40) event.preventDefault();
}

function point(event) {
  if (!event.isPrimary || (event.type === "pointermove" && !event.buttons)) return;
  if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
  const { left, top, width, height } = canvas.getBoundingClientRect();
  act(() => gallery.point((event.clientX - left) / width, (event.clientY - top) / height, (event.buttons & 1) > 0));
}

function followPixelRatio() {
  const resize = () => act(() => gallery.resize(...space()), false);
  new ResizeObserver(resize).observe(stage);
  const watch = () => matchMedia(`(resolution: ${devicePixelRatio}dppx)`)
    .addEventListener("change", () => (resize(), watch()), { once: true });
  watch();
}

part("scene").onchange = ({ target }) => act(() => gallery.choose(Number(target.value)));
part("pause").onclick = () => act(() => gallery.toggle_pause());
part("step").onclick = () => act(() => gallery.step());
part("restart").onclick = () => act(() => gallery.restart());
part("fullscreen").hidden = !document.fullscreenEnabled;
part("fullscreen").onclick = () => stage.requestFullscreen();
part("test").onclick = () => testDevice(part).catch((error) => (part("results").close(), say(error.message)));
part("results").onclose = () => act(() => {}, false);
for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) canvas.addEventListener(type, point);
for (const type of ["keydown", "keyup"]) document.addEventListener(type, key);
canvas.addEventListener("wheel", (event) => {
  act(() => gallery.scroll(-event.deltaY / (event.deltaMode ? 3 : 100)) && event.preventDefault());
}, { passive: false });
canvas.addEventListener("webglcontextlost", (event) => {
  // Or the browser will not bring it back.
  event.preventDefault();
  gallery?.free();
  gallery = undefined;
  say("The GPU's context was lost. Waiting for the browser to bring it back…");
});
canvas.addEventListener("webglcontextrestored", () => (say(""), start()));

load().then(() => {
  listScenes(part("scene"), JSON.parse(scenes()));
  start();
  followPixelRatio();
  takeShaders(part, openOwn, say);
}, (error) => say(`The program could not be loaded: ${error.message}`));
