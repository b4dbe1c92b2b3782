// Tables that are wider than the page scroll sideways, and keep their header in view.
const framesInView = new Set();

function moveHeaders() {
  const top = toolbar.getBoundingClientRect().bottom;
  for (const frame of framesInView) {
    const [header, box] = [frame.querySelector("thead"), frame.getBoundingClientRect()];
    if (!header) continue;
    const distance = Math.min(top - box.top, box.height - header.offsetHeight) - (header.parentNode.caption?.offsetHeight ?? 0);
    header.style.translate = frame.matches(".wide") && distance > 0 ? `0 ${distance}px` : "";
  }
}

// Its scroll bar may be far below the screen.
function scrollTable(direction) {
  for (const frame of framesInView) frame.scrollBy({ left: (direction * frame.clientWidth) / 3, behavior: "smooth" });
}

function showFirstEdit(row) {
  const [frame, cell] = [row.closest(".grid"), row.querySelector("td:has(del, ins)")];
  if (!frame || !cell || cell === row.firstElementChild) return;
  measureFrame(frame);
  const [box, first, last] = [cell, row.firstElementChild, row.lastElementChild].map((e) => e.getBoundingClientRect());
  const end = Math.min(last.left, frame.getBoundingClientRect().right);
  if (box.right > end || box.left < first.right) frame.scrollLeft += box.left - first.right;
}

const measureFrame = (frame) => frame.classList.toggle("wide", frame.firstChild.offsetWidth > frame.offsetWidth + 1);
const measureFrames = () => {
  framesInView.forEach(measureFrame);
  moveHeaders();
};
const frameSizes = new ResizeObserver(() => requestAnimationFrame(measureFrames));
const frameWatcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    framesInView[isIntersecting ? "add" : "delete"](target);
    frameSizes[isIntersecting ? "observe" : "unobserve"](target);
  }
  measureFrames();
});
for (const frame of all(".grid")) frameWatcher.observe(frame);
addEventListener("scroll", moveHeaders, { passive: true });
