// The page's half of src/gallery.rs: events in, text out. All drawing is on the other side.

import { Gallery, keys, scenes, take_remarks } from "./retro_gles.js";
import { followHistory, pushAddress, replaceAddress } from "./address.js";
import { showCode, takeEdits } from "./code.js";
import { listScenes, onSlide, showControls } from "./controls.js";
import { takeGestures } from "./gestures.js";
import { takeShaders } from "./own.js";
import { cover, element, part, recordedPicture, say } from "./page.js";
import { showTest } from "./test.js";

const [stage, canvas] = [part("stage"), part("canvas")];
/** A browser that has not brought a lost context back by then, in milliseconds, never will. */
const PATIENCE = 3000;
/** The slider is in doublings, so that slower and faster get the same room. */
const SPEED = { name: "speed", about: "how many times faster it plays", kind: "number", min: -6, max: 4, step: 1 };

let gallery;
let allScenes;
let shown = { query: location.search.slice(1) };
let pendingFrame;
/** Whether anything has changed since the last draw, but the time. */
let isStale;
let pendingTour;
let pendingAdvice;
// A browser does not tell its refresh rate: it is the shortest recent gap between frames.
let gaps = [];
let lastFrame = 0;

/** The scenes are laid out for a wide picture, so a tall stage is not filled. */
function space() {
  const width = Math.max(1, stage.clientWidth);
  return [width, Math.max(1, Math.min(stage.clientHeight, Math.round(0.8 * width))), devicePixelRatio];
}

function start(query) {
  gallery?.free();
  gallery = undefined;
  let refusal;
  // If this GPU refuses what the address asks for, the gallery still opens.
  for (const asked of [query, ""]) {
    try {
      gallery ??= new Gallery(canvas, asked, ...space());
    } catch (error) {
      refusal ??= error.message;
    }
  }
  if (!gallery) return cover(refusal, { isFinal: true });
  cover("");
  say(refusal ?? gallery.mistakes());
  canvas.hidden = part("panel").hidden = false;
  refresh();
}

/** Brings the page up to date. With `isStep`, a change of scene is something that Back undoes. */
function refresh(isStep = false) {
  if (!gallery) return;
  const before = shown;
  shown = JSON.parse(gallery.describe());
  if (isStep && shown.scene !== before.scene && shown.pinned && !shown.own) {
    // A link's size was for its own scene, or for a shader that the visitor brings.
    gallery.unpin(...space());
    shown = JSON.parse(gallery.describe());
  }
  showPanel();
  showCode(gallery, allScenes[shown.scene]?.slice(0, 2).join(" "));
  placeCanvas();
  // An address cannot hold a visitor's own shader.
  if (shown.own) shown.query = before.query;
  else (isStep && shown.scene !== before.scene ? pushAddress : replaceAddress)(shown.query);
  isStale = true;
  pendingFrame ??= requestAnimationFrame(draw);
}

/**
 * In the middle of the stage, and on whole pixels so that it stays sharp. It is shrunk if it must be, and
 * stretched only if it has kept its size for its cells' sake.
 */
function placeCanvas() {
  const room = stage.getBoundingClientRect();
  const fit = Math.min(shown.held ? Infinity : 1, stage.clientWidth / shown.points[0], stage.clientHeight / shown.points[1]);
  const [width, height] = shown.points.map((points) => fit * points);
  const margin = (from, spare) => Math.floor(from + spare / 2) - from;
  const place = { width, height, left: margin(room.left, room.width - width), top: margin(room.top, room.height - height) };
  for (const [name, value] of Object.entries(place)) canvas.style[name] = `${value}px`;
}

function showPanel() {
  const { lesson, wipe } = shown;
  for (const id of ["about", "credit", "renderer"]) part(id).textContent = shown[id];
  [part("adds").textContent, part("to-try").textContent] = [lesson?.adds ?? "", lesson?.to_try ?? ""];
  part("advice").hidden = part("show-code").disabled = !lesson;
  part("scene").value = shown.scene ?? "";
  for (const link of part("demos").children) link.setAttribute("aria-current", link.dataset.demo === allScenes[shown.scene]?.[0]);
  if (!shown.own) part("remarks").textContent = "";
  part("transport").hidden = part("pace").hidden = !shown.animated;
  part("pause").textContent = shown.paused ? "Play" : "Pause";
  const lacking = shown.paused && !shown.own ? shown.departures : [];
  part("departures").textContent = lacking.length ? `The address cannot repeat ${lacking.join(", or ")}.` : "";
  part("pinned").hidden = !shown.pinned;
  part("show-wipe").disabled = !shown.recorded;
  part("show-wipe").setAttribute("aria-pressed", Boolean(wipe));
  part("wipe").hidden = !wipe;
  if (wipe) [part("seam").value, part("wipe-caption").textContent] = wipe;
  const speed = { parameter: SPEED, value: Math.log2(shown.speed), shown: `${Number(shown.speed.toPrecision(2))}×` };
  showControls(part("pace"), [speed], (_, text) => act(() => gallery.set_speed(2 ** Number(text))));
  showControls(part("controls"), shown.controls, (index, text) => act(() => gallery.set_control(index, text)));
}

function draw(now) {
  pendingFrame = undefined;
  if (!gallery || part("results").open) return;
  gaps = [...gaps.slice(-30), now - lastFrame];
  lastFrame = now;
  try {
    // Below 30 Hz it is the device that is slow, not the screen, and the demo slows down with it.
    const rate = 1000 / Math.min(...gaps);
    const hasChanged = gallery.draw(rate < 28 ? 60 : rate, isStale);
    isStale = false;
    if (hasChanged) refresh();
    const wait = gallery.wait();
    clearTimeout(pendingTour);
    if (wait <= 0) pendingFrame ??= requestAnimationFrame(draw);
    else if (wait) pendingTour = setTimeout(refresh, 1000 * wait);
  } catch (error) {
    say(error.message);
  }
}

/** Does something to the gallery. If that fails, it says and returns why, and the scene carries on. */
function act(change, clearsMessage = true) {
  if (!gallery) return;
  if (clearsMessage) say("");
  try {
    change();
  } catch (error) {
    say(error.message);
    return error;
  } finally {
    refresh(true);
  }
}

const choose = (index) => act(() => gallery.choose((index + allScenes.length) % allScenes.length));

function openOwn(name) {
  take_remarks();
  act(() => gallery.open(name));
  part("remarks").textContent = take_remarks();
}

function toggleWipe() {
  const name = gallery.recorded_case();
  if (shown.wipe || !name) return act(() => gallery.move_wipe());
  recordedPicture(name).then((png) => act(() => gallery.start_wipe(name, png)), (error) => say(error.message));
}

function key(event) {
  if (!gallery || event.target.matches("input, select, textarea") || document.querySelector("dialog[open]")) return;
  const isDown = event.type === "keydown";
  if (gallery.key(event.keyCode, isDown)) {
    if (event.keyCode >= 32 && event.keyCode <= 40) event.preventDefault();
    return;
  }
  const pressesButton = event.key === " " && event.target.matches("button, summary");
  if (!isDown || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  let wanted;
  act(() => (wanted = gallery.press(event.key)), false);
  if (wanted) event.preventDefault();
  part({ listing: "show-code", wipe: "show-wipe", help: "show-help", fullscreen: "fullscreen" }[wanted])?.click();
}

function followSize() {
  const resize = () => act(() => gallery.resize(...space()), false);
  new ResizeObserver(resize).observe(stage);
  const watch = () => matchMedia(`(resolution: ${devicePixelRatio}dppx)`)
    .addEventListener("change", () => (resize(), watch()), { once: true });
  watch();
}

function followContext() {
  canvas.addEventListener("webglcontextlost", (event) => {
    // Or the browser will not bring it back.
    event.preventDefault();
    gallery?.free();
    gallery = undefined;
    cover("The GPU's context was lost. Waiting for the browser to bring it back…");
    const advice = "The GPU's context was lost, and has not come back. Close other tabs, and try again.";
    pendingAdvice = setTimeout(() => cover(advice, { isFinal: true }), PATIENCE);
  });
  canvas.addEventListener("webglcontextrestored", () => (clearTimeout(pendingAdvice), start(shown.query)));
}

function followSteps() {
  // Leaving the report goes back to the scene that lay under it, even to one that no address holds.
  let isAtReport = false;
  part("test").onclick = () => {
    pushAddress(shown.query, "report");
    isAtReport = true;
    showTest();
  };
  part("results").onclose = () => {
    if (history.state === "report") history.back();
    gallery?.hold_clock();
    refresh();
  };
  followHistory((query, state) => {
    const wasAtReport = isAtReport;
    isAtReport = state === "report";
    if (isAtReport) return showTest();
    part("results").close();
    if (query !== shown.query || (shown.own && !wasAtReport)) start(query);
  });
  // A report does not outlive a reload.
  history.replaceState(null, "");
}

export function open() {
  allScenes = JSON.parse(scenes());
  listScenes(part("scene"), allScenes);
  part("keys").append(...JSON.parse(keys()).flatMap(([name, does]) => [element("dt", {}, name), element("dd", {}, does)]));
  for (const link of part("demos").children) {
    const first = allScenes.findIndex(([demo, , isDefault]) => demo === link.dataset.demo && isDefault);
    // Or a click that slips would start to drag the link.
    link.draggable = link.firstChild.draggable = false;
    link.onclick = (event) => void (event.ctrlKey || event.metaKey || (event.preventDefault(), choose(first)));
  }
  part("scene").onchange = ({ target }) => choose(Number(target.value));
  part("previous").onclick = () => choose((shown.scene ?? 1) - 1);
  part("next").onclick = () => choose((shown.scene ?? -1) + 1);
  part("pause").onclick = () => act(() => gallery.toggle_pause());
  part("step").onclick = () => act(() => gallery.step());
  part("restart").onclick = () => act(() => gallery.restart());
  part("unpin").onclick = () => act(() => gallery.unpin(...space()));
  part("show-wipe").onclick = toggleWipe;
  onSlide(part("seam"), () => act(() => gallery.move_wipe(Number(part("seam").value))));
  part("fullscreen").hidden = !document.fullscreenEnabled;
  part("fullscreen").onclick = () => (document.fullscreenElement ? document.exitFullscreen() : stage.requestFullscreen());
  part("dismiss").onclick = () => say("");
  for (const type of ["keydown", "keyup"]) document.addEventListener(type, key);
  // A hidden tab is asked for no frames, and its scene should go on from where it was.
  document.addEventListener("visibilitychange", () => gallery?.hold_clock());
  takeGestures(canvas, (...place) => act(() => gallery.point(...place), false), (notches) => act(() => gallery.scroll(notches), false));
  takeEdits((file, text) => act(() => gallery.edit(file, text)));
  takeShaders(openOwn);
  followContext();
  followSteps();
  start(shown.query);
  followSize();
}
