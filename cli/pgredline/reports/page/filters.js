// What is shown. The toolbar holds the state, and the address keeps a copy of it.
const chips = all("button[data-filter]");
const switches = all("#panel input");
const isPressed = (button) => button.ariaPressed === "true";
const pressed = (name) => chips.filter((c) => c.dataset.filter === name && isPressed(c)).map((c) => c.value);

function isShown(change) {
  if (isSet("filtered")) return !change.classList.contains("excluded");
  if (!change.dataset.fold || isSet("unfolded") || isSet("whole")) return true;
  if (change.classList.contains("revealed")) return true;
  return [...ancestors(change, ".gap")].every((gap) => gap.querySelector("details").open);
}

function refresh() {
  const [categories, kinds] = [pressed("category"), pressed("kind")];
  const review = byId("review").value;
  const query = simplified(byId("search").value).trim();
  const terms = [...categories, ...kinds, review, query && `“${query}”`].filter(Boolean);
  root.classList.toggle("filtered", terms.length > 0);
  root.classList.toggle("searching", Boolean(query));
  root.classList.toggle("unfolded", Boolean(byId("unfold")?.checked));
  root.classList.toggle("whole", byId("whole").checked);
  root.classList.toggle("inline", byId("inline").checked);

  // Asking for folded changes by their words, their category or their review opens them.
  const opensAll = query || isSet("unfolded") || (review && review !== "unreviewed");
  const foundRows = new Set(continuedRows.filter((row) => query && isFound(row, query)).map((row) => row.dataset.of));
  let folded = 0;
  for (const change of changes) {
    const { category, kind, fold } = change.dataset;
    const passes =
      (!categories.length || categories.includes(category)) &&
      (!kinds.length || kinds.includes(kind)) &&
      (!review || review === change.dataset.review) &&
      (!query || isFound(change, query) || foundRows.has(change.id));
    const staysFolded = passes && Boolean(fold) && !opensAll && !categories.includes(fold);
    folded += staysFolded;
    change.classList.toggle("excluded", !passes || staysFolded);
  }
  for (const row of continuedRows) row.classList.toggle("excluded", byId(row.dataset.of).matches(".excluded"));
  const texts = findUnchanged(terms.length === 1 ? query : "");
  for (const part of all("main > section, .grid")) {
    part.classList.toggle("excluded", !part.querySelector(".change:not(.excluded), .found"));
  }
  shown = changes.filter(isShown);
  highlight([...shown, ...texts], query);
  // On the page and not only in the toolbar, so that a printout says it too.
  byId("filtered").textContent = terms.length
    ? `Filtered: ${count(shown.length)} of ${plural(changes.length, "change")} (${terms.join(", ")}).` +
      (texts.length ? ` Also found in ${plural(texts.length, "unchanged passage")}.` : "") +
      (folded ? ` Folded: ${count(folded)} more.` : "")
    : "";
  drawStrip();
  countSections();
  mark(current);
}

function findUnchanged(query) {
  for (const text of all(".found")) text.classList.remove("found");
  const texts = query ? all(".same").filter((text) => isFound(text, query)) : [];
  for (const text of texts) text.classList.add("found");
  return texts;
}

function clearFilters() {
  for (const chip of chips) chip.ariaPressed = "false";
  byId("review").value = byId("search").value = "";
}

// Such as #CHG-1-2-003&category=figure&search=rate
function writeAddress() {
  const state = new URLSearchParams();
  for (const chip of chips.filter(isPressed)) state.append(chip.dataset.filter, chip.value);
  for (const id of ["review", "search"]) if (byId(id).value) state.set(id, byId(id).value);
  for (const box of switches) if (box.checked !== box.defaultChecked) state.set(box.id, Number(box.checked));
  const hash = [current?.id, state.toString()].filter(Boolean).join("&");
  history.replaceState(null, "", hash ? `#${hash}` : location.href.split("#")[0]);
}

function readAddress() {
  const state = new URLSearchParams(location.hash.slice(1));
  for (const chip of chips) chip.ariaPressed = state.getAll(chip.dataset.filter).includes(chip.value);
  for (const id of ["review", "search"]) byId(id).value = state.get(id) ?? "";
  for (const box of switches) box.checked = state.has(box.id) ? state.get(box.id) === "1" : box.defaultChecked;
  refresh();
  reveal(byId(location.hash.slice(1).split("&")[0]));
}
