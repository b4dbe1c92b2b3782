// Connects clicks and keys to the rest.
const SEARCH_PAUSE_MILLISECONDS = 150;
const NARROW_PIXELS = 700;

function refilter() {
  const wasStuck = toolbar.getBoundingClientRect().top <= 0;
  refresh();
  if (shown.includes(current)) current.scrollIntoView();
  else {
    mark(null);
    if (wasStuck) scrollTo(0, main.offsetTop - toolbar.offsetHeight);
  }
  writeAddress();
}

function showPages(names) {
  byId("pages").replaceChildren(...names.map((name) => byId(`page-${name}`).content.cloneNode(true)));
  byId("pages-dialog").showModal();
}

// A key acts only on a change that is marked and in view; otherwise it finds one.
function onCurrent(action) {
  if (isInView(current) && shown.includes(current)) action(current);
  else step(1);
}

const CLICKS = {
  "#next": () => step(1),
  "#previous": () => step(-1),
  "#undo": undo,
  "#save": saveReviews,
  "#options": (button) => (button.ariaExpanded = button.ariaExpanded !== "true"),
  ".elision": (button) => all(".elision", button.closest(".change, .same")).forEach((b) => b.remove()),
  "[data-pages]": (button) => showPages(button.dataset.pages.split(" ")),
  "[data-scope]": (button) => reviewMany(button.dataset.scope, button.value),
  "[data-set=note]": (button) => editNote(button.closest(".change")),
  "[data-set]": (button) => toggleReview(button.closest(".change"), button.dataset.set),
  "[data-filter]": (button) => {
    button.ariaPressed = !isPressed(button);
    refilter();
  },
  "a[href^='#']": (link, event) => {
    event.preventDefault();
    history.pushState(null, "", location.href);
    reveal(byId(link.hash.slice(1)));
  },
};
const KEYS = {
  j: () => step(1),
  n: () => step(1),
  k: () => step(-1),
  p: () => step(-1),
  a: () =>
    onCurrent((change) => {
      setReviews([change], "accepted");
      step(1);
    }),
  f: () => onCurrent((change) => toggleReview(change, "flagged")),
  c: () => onCurrent(editNote),
  A: () => reviewMany("section", "accepted"),
  F: () => reviewMany("section", "flagged"),
  ArrowLeft: () => scrollTable(-1),
  ArrowRight: () => scrollTable(1),
  u: undo,
  s: saveReviews,
  "/": () => byId("search").focus(),
};

document.addEventListener("click", (event) => {
  const change = event.target.closest(".change");
  if (change && !event.target.closest("a")) {
    mark(change);
    writeAddress();
  }
  if (!event.target.closest("#bulk")) byId("bulk").open = false;
  const selector = Object.keys(CLICKS).find((candidate) => event.target.closest(candidate));
  if (selector) CLICKS[selector](event.target.closest(selector), event);
});
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  let action = KEYS[key];
  if (key === "Enter" && target.id === "search") action = () => target.blur();
  else if (key === "Enter" && target.id === "note" && !event.shiftKey) action = () => byId("note-dialog").close("keep");
  else if (target.closest("dialog[open], input:not([type=checkbox]), select")) return;
  if (!action) return;
  event.preventDefault();
  action();
});

let searchTimer;
byId("search").addEventListener("input", () => {
  clearTimeout(searchTimer);
  searchTimer = setTimeout(refilter, SEARCH_PAUSE_MILLISECONDS);
});
byId("panel").addEventListener("change", ({ target }) => {
  target.blur(); // So that the keys step through the changes again.
  refilter();
});
document.addEventListener("toggle", ({ target }) => target.matches(".bar *") && refresh(), true);
addEventListener("hashchange", readAddress);
addEventListener("storage", loadProgress);
addEventListener("scroll", showWhereWeAre, { passive: true });

const measure = () => root.style.setProperty("--toolbar", `${toolbar.offsetHeight}px`);
new ResizeObserver(measure).observe(toolbar);

for (const change of [...all("[data-fold]"), ...continuedRows.filter((row) => byId(row.dataset.of).dataset.fold)]) {
  change.classList.add("folded");
  change.closest(".grid")?.classList.add("folded");
}
root.classList.add("scripted");
byId("inline").defaultChecked = innerWidth < NARROW_PIXELS;
measure();
loadProgress();
readAddress();
