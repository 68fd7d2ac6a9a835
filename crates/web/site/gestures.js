// Drags, pinches and scrolling on the picture.

/** A pinch that widens by this factor is one notch of a wheel. */
const PINCH_A_NOTCH = 1.15;

/** `point` gets a place as shares of the canvas, and whether it is pressed. `zoom` gets notches. */
export function takeGestures(canvas, point, zoom) {
  const fingers = new Map();
  let span;
  // After a pinch, the finger that is left does nothing until it too is lifted.
  let hasPinched = false;
  const pointAt = ({ clientX, clientY }, isDown) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    point((clientX - left) / width, (clientY - top) / height, isDown);
  };
  const follow = (event) => {
    const isDown = (event.buttons & 1) > 0 && event.type !== "pointercancel";
    if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    else if (!fingers.has(event.pointerId)) return;
    const before = fingers.get(event.pointerId);
    if (isDown) fingers.set(event.pointerId, event);
    else fingers.delete(event.pointerId);

    const [one, other] = fingers.values();
    if (other) {
      if (!hasPinched) pointAt(one, false);
      const now = Math.max(1, Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY));
      if (span) zoom(Math.log(now / span) / Math.log(PINCH_A_NOTCH));
      [span, hasPinched] = [now, true];
      return;
    }
    // A cancelled touch has no place of its own.
    if (!hasPinched) pointAt(event.type === "pointercancel" ? before : event, isDown);
    span = undefined;
    hasPinched &&= fingers.size > 0;
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) canvas.addEventListener(type, follow);
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A trackpad's pinch comes as small steps of a wheel, with Ctrl.
    zoom(-event.deltaY / (event.deltaMode ? 3 : event.ctrlKey ? 14 : 100));
  }, { passive: false });
}
