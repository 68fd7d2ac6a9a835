// What every script needs of the page: its parts, and where it tells the visitor things.

export const part = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Shows a message over the picture, where no scrolling can hide it. An empty one takes it away. */
export function say(text) {
  part("message").textContent = text;
  part("alert").hidden = !text;
}

/** Covers the picture with `text`, and switches the controls off. With no text, it gives both back. */
export function cover(text, { isFinal = false } = {}) {
  part("notice-text").textContent = text;
  say("");
  part("notice").hidden = !text;
  part("panel").disabled = part("test").disabled = part("demos").inert = part("code").inert = Boolean(text);
  part("loading").hidden = true;
  part("reload").hidden = part("stand-ins").hidden = !isFinal;
  const pictures = [...part("demos").querySelectorAll("a")].map((link) =>
    element("img", { src: link.firstChild.src, alt: link.textContent }));
  part("stand-ins").replaceChildren(...(isFinal ? pictures : []));
}

/** The bytes of a recorded picture. */
export async function recordedPicture(name) {
  const response = await fetch(`originals/${name}.png`).catch(() => {
    throw new Error("An original's picture could not be loaded. Are you offline?");
  });
  if (!response.ok) throw new Error(`originals/${name}.png could not be loaded (${response.status}).`);
  return new Uint8Array(await response.arrayBuffer());
}
