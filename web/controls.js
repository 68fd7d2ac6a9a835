// Plain HTML controls, made from the parameters' declarations.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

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

/** Shows `controls` in `holder`. A change calls `changed` with the control's index and its text. */
export function showControls(holder, controls, changed) {
  // Making them anew in the middle of a drag would drop the slider from under the finger.
  const declarations = JSON.stringify(controls.map(({ parameter }) => parameter));
  if (holder.dataset.declarations !== declarations) {
    holder.dataset.declarations = declarations;
    holder.replaceChildren(...controls.map(({ parameter }, index) => {
      const input = Object.assign(inputFor(parameter), { name: parameter.name });
      const text = () => String(input.type === "checkbox" ? input.checked : input.value);
      input.addEventListener(input.type === "text" ? "change" : "input", () => changed(index, text()));
      const readout = input.type === "range" ? [element("output")] : [];
      return element("label", { title: parameter.about }, element("span", {}, parameter.name), input, ...readout);
    }));
  }
  controls.forEach(({ value }, index) => {
    const [, input, readout] = holder.children[index].children;
    input[input.type === "checkbox" ? "checked" : "value"] = value;
    readout?.replaceChildren(String(Number(Number(value).toFixed(2))));
  });
}

/** Lists every scene, under its demo's name. */
export function listScenes(select, scenes) {
  scenes.forEach(([demo, name], index) => {
    if (select.lastChild?.label !== demo) select.append(element("optgroup", { label: demo }));
    select.lastChild.append(new Option(demo === name ? name : `${demo}: ${name}`, index));
  });
}
