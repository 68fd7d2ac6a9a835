// In a frame that has no address of its own, a link to a case would load the page around the frame.
addEventListener("click", (event) => {
  const target = document.getElementById(event.target.closest("a[href^='#']")?.hash.slice(1));
  if (!target || location.protocol !== "about:") return;
  event.preventDefault();
  for (let holder = target.closest("details"); holder; holder = holder.parentElement.closest("details")) holder.open = true;
  target.scrollIntoView();
});

// Each picture is in the page once, as a thumbnail; the viewers borrow them.
for (const card of document.querySelectorAll(".pictures")) {
  const part = (name) => card.querySelector("." + name);
  const update = () => {
    const zoom = Number(part("zoom").value);
    const { naturalWidth, naturalHeight } = part("original");
    part("over").src = part("original").src;
    part("under").src = part(part("masked").checked ? "mask" : "ours").src;
    part("wipe").style.setProperty("--position", part("position").value + "%");
    part("wipe").style.width = zoom ? `${zoom * naturalWidth}px` : `min(100%, ${(35 * naturalWidth) / naturalHeight}rem)`;
  };
  card.addEventListener("input", update);
  addEventListener("load", update);
}
