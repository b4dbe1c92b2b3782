// Moving about: next and previous, the strip and the outline.
const BARS = 200;
const KEY_CATEGORIES = ["figure", "obligation"];
const length = Number(main.dataset.length) || 1;
const barOf = (change) => Math.min(BARS - 1, Math.floor((BARS * change.dataset.at) / length));
const sectionOf = (change) => byId(`section-${change?.dataset.section}`);

function drawStrip() {
  const bins = Array.from({ length: BARS }, () => []);
  for (const change of shown) bins[barOf(change)].push(change);
  const most = Math.max(...bins.map((bin) => bin.length));
  const bars = bins.map((bin) => {
    const bar = document.createElement("a");
    if (!bin.length) return bar;
    bar.href = `#${bin[0].id}`;
    bar.tabIndex = -1;
    bar.title = `${count(bin.length)} from ${bin[0].id}`;
    bar.classList.toggle("key-bar", bin.some((c) => KEY_CATEGORIES.includes(c.dataset.category)));
    const fill = bar.appendChild(document.createElement("i"));
    fill.style.height = `${25 + 75 * Math.sqrt(bin.length / most)}%`;
    return bar;
  });
  byId("strip").replaceChildren(...bars);
}

// Each entry counts what is shown in it and leads to the first of that, so a filter stays.
function countSections() {
  const members = new Map();
  for (const change of shown) {
    for (const entry of ancestors(sectionOf(change), "li")) {
      if (!members.has(entry)) members.set(entry, []);
      members.get(entry).push(change);
    }
  }
  for (const entry of all("nav li")) {
    const [link, found] = [entry.querySelector("a"), members.get(entry)];
    entry.classList.toggle("empty", !found);
    if (!found) continue;
    link.setAttribute("href", `#${found[0].id}`);
    link.lastChild.textContent = count(found.length);
  }
}

function isInView(change) {
  const box = change?.getBoundingClientRect();
  return box?.bottom > toolbar.getBoundingClientRect().bottom && box.top < innerHeight;
}

function firstInView() {
  const top = toolbar.getBoundingClientRect().bottom;
  let [low, high] = [0, shown.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    // Measuring a change would make the browser lay out its whole chunk.
    const chunk = shown[middle].closest("section").getBoundingClientRect();
    const isAbove = chunk.top < top && (chunk.bottom < top || shown[middle].getBoundingClientRect().bottom < top);
    if (isAbove) low = middle + 1;
    else high = middle;
  }
  return low;
}

// The current change while it is in view, else the first where the reader has scrolled to.
const here = () => (isInView(current) && shown.includes(current) ? current : shown[firstInView()] ?? shown.at(-1));

function showWhereWeAre() {
  const change = here();
  all("#strip a").forEach((bar, at) => bar.classList.toggle("here", Boolean(change) && at === barOf(change)));
  const link = sectionOf(change)?.querySelector("a");
  byId("bulk-section").textContent = link ? `“${link.title}”` : "";
  if (link?.ariaCurrent) return;
  document.querySelector("nav [aria-current]")?.removeAttribute("aria-current");
  if (!link) return;
  link.ariaCurrent = "location";
  for (const parent of ancestors(link.closest("ul"), "details")) parent.open = true;
  const nav = link.closest("nav");
  const offset = link.getBoundingClientRect().top - nav.getBoundingClientRect().top;
  if (offset < 0 || offset > nav.clientHeight - 40) nav.scrollTop += offset - nav.clientHeight / 2;
}

function mark(change) {
  current?.classList.remove("current");
  current = change;
  current?.classList.add("current");
  const index = shown.indexOf(current);
  byId("position").value =
    index < 0 ? `${count(shown.length)} shown` : `${count(index + 1)} of ${count(shown.length)}`;
  showWhereWeAre();
}

// A link wins over whatever hides its target.
function reveal(target) {
  if (!target?.matches(".change, .origin")) return;
  if (!shown.includes(target)) {
    if (isSet("filtered")) clearFilters();
    for (const part of [...ancestors(target, ".gap > *"), ...continuedRows.filter((row) => row.dataset.of === target.id)]) {
      part.classList.add("revealed");
    }
    refresh();
  }
  target.scrollIntoView();
  // The chunks around it are laid out only now, and turn out shorter or longer than was guessed.
  requestAnimationFrame(() => requestAnimationFrame(() => target === current && target.scrollIntoView()));
  showFirstEdit(target);
  mark(target);
  writeAddress();
}

function step(direction) {
  const isAnchored = isInView(current) && shown.includes(current);
  const index = isAnchored ? shown.indexOf(current) + direction : firstInView() - (direction < 0);
  reveal(shown[Math.max(0, Math.min(shown.length - 1, index))]);
}
