// Plain HTML controls, made from the parameters' declarations.

import { element } from "./page.js";

function inputFor({ kind, min, max, step, options }) {
  switch (kind) {
    case "switch":
      return element("input", { type: "checkbox" });
    case "choice":
      return element("select", {}, ...options.map((option) => new Option(option)));
    case "numbers":
      return element("input", { type: "text" });
    default:
      return element("input", { type: "range", min, max, step: step ?? 1 });
  }
}

/** A browser moves a slider as soon as a finger lands on it, even if that finger goes on to scroll. */
export function onSlide(slider, changed) {
  let touch;
  const settle = () => {
    const hasMoved = touch && slider.value !== touch.value;
    touch = undefined;
    if (hasMoved) changed();
  };
  const undo = () => {
    if (touch) [slider.value, touch.isScroll] = [touch.value, true];
  };
  slider.addEventListener("pointerdown", ({ pointerType, clientX, clientY }) => {
    touch = pointerType === "touch" ? { value: slider.value, x: clientX, y: clientY } : undefined;
  });
  slider.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (touch && !touch.isScroll && Math.abs(clientX - touch.x) > Math.max(8, Math.abs(clientY - touch.y))) settle();
  });
  // The browser cancels the pointer when it takes the finger for scrolling.
  slider.addEventListener("pointercancel", undo);
  slider.addEventListener("touchend", () => (touch?.isScroll && undo(), settle()));
  slider.addEventListener("input", () => (touch ? touch.isScroll && undo() : changed()));
}

/** Shows `controls` in `holder`. A change calls `changed` with the control's index and its text. */
export function showControls(holder, controls, changed) {
  // Making them anew in the middle of a drag would drop the slider from under the finger.
  const declarations = JSON.stringify(controls.map(({ parameter }) => parameter));
  if (holder.dataset.declarations !== declarations) {
    holder.dataset.declarations = declarations;
    holder.replaceChildren(...controls.map(({ parameter }, index) => {
      const input = Object.assign(inputFor(parameter), { name: parameter.name });
      const text = () => String(input.type === "checkbox" ? input.checked : input.value);
      if (input.type === "range") onSlide(input, () => changed(index, text()));
      else input.addEventListener("change", () => changed(index, text()));
      const readout = input.type === "range" ? [element("output")] : [];
      return element("label", { className: "control" },
        element("span", {}, parameter.name), input, ...readout, element("small", {}, parameter.about));
    }));
  }
  controls.forEach(({ value, shown = Number(Number(value).toFixed(2)) }, index) => {
    const [input, readout] = holder.children[index].querySelectorAll("input, select, output");
    input[input.type === "checkbox" ? "checked" : "value"] = value;
    readout?.replaceChildren(String(shown));
  });
}

/** Lists every scene, under its demo's name. */
export function listScenes(select, scenes) {
  scenes.forEach(([demo, name], index) => {
    if (select.lastChild?.label !== demo) select.append(element("optgroup", { label: demo }));
    select.lastChild.append(new Option(demo === name ? name : `${demo}: ${name}`, index));
  });
}
