// Reviews made on this page. The browser keeps them, and a saved file takes them to the database.
const STORE = `pgredline ${main.dataset.tenant} ${main.dataset.pair} ${main.dataset.texts}`;
const stored = new Map(
  changes.map((change) => {
    const { review: status, note = "", reviewed = "" } = change.dataset;
    return [change, { status, note, reviewed, text: change.querySelector(".review").textContent }];
  }),
);
const undoable = [];
let progress = { reviews: {}, isSaved: true };

// One that was made before the database's latest review of its change no longer counts.
function ownReview(change) {
  const review = progress.reviews[change.id];
  return review?.replaces === stored.get(change).reviewed ? review : undefined;
}

function drawReviews(among = changes) {
  for (const change of among) {
    const own = ownReview(change);
    const { status, note, text } = own ?? stored.get(change);
    if (!own && !change.dataset.own) continue;
    Object.assign(change.dataset, { review: status, note, own: own ? "yes" : "" });
    const verb = status === "unreviewed" ? note && "noted" : status;
    change.querySelector(".review").textContent = text ?? (verb && `${verb} here${note && `: ${note}`}`);
  }
  const done = changes.filter((change) => change.dataset.review !== "unreviewed").length;
  byId("progress").textContent = `${count(done)}/${count(changes.length)}`;
  byId("bulk").classList.toggle("unsaved", !progress.isSaved);
}

function loadProgress() {
  try {
    progress = JSON.parse(localStorage.getItem(STORE)) ?? progress;
  } catch {
    // Storage may be switched off. `keepProgress` says so when it matters.
  }
  drawReviews();
}

function keepProgress(among) {
  drawReviews(among);
  try {
    localStorage.setItem(STORE, JSON.stringify(progress));
  } catch {
    say("This browser cannot keep your reviews. Save them before you leave the page.");
  }
}

// A status or note that is not given stays as it is.
function setReviews(among, status, note) {
  undoable.push(among.map((change) => [change, progress.reviews[change.id]]));
  for (const change of among) {
    const was = stored.get(change);
    if (was.status === "flagged" && change.dataset.review === "flagged" && status && status !== "flagged") {
      say(`This replaces a flag: ${was.text}`);
    }
    const kept = status && status !== change.dataset.review && !ownReview(change) ? "" : change.dataset.note;
    progress.reviews[change.id] = {
      status: status ?? change.dataset.review,
      note: note ?? kept ?? "",
      replaces: was.reviewed,
    };
  }
  progress.isSaved = false;
  keepProgress(among);
}

function toggleReview(change, status) {
  setReviews([change], change.dataset.review === status ? "unreviewed" : status);
}

function reviewMany(scope, status) {
  const [change, note] = [here(), byId("bulk-note").value.trim()];
  const entry = sectionOf(change);
  const isWithin = (other) =>
    scope === "shown" || other.dataset.section === change.dataset.section || entry?.contains(sectionOf(other));
  const within = shown.filter(isWithin);
  const among = within.filter((other) => other.dataset.review !== "flagged");
  const flags = within.length - among.length;
  say(
    `${status === "accepted" ? "Accepted" : "Flagged"} ${plural(among.length, "change")}.` +
      (flags ? ` Left ${plural(flags, "flag")} in place.` : "") +
      " Press u to undo.",
  );
  setReviews(among, status, note || undefined);
  byId("bulk-note").value = "";
  byId("bulk").open = false;
}

function undo() {
  const before = undoable.pop();
  if (!before) return say("There is nothing to undo.");
  for (const [change, review] of before) progress.reviews[change.id] = review;
  progress.isSaved = false;
  say(`Undid the review of ${plural(before.length, "change")}.`);
  keepProgress(before.map(([change]) => change));
}

function editNote(change) {
  const dialog = byId("note-dialog");
  byId("note-subject").textContent = change.id;
  byId("note").value = change.dataset.note ?? "";
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue && setReviews([change], undefined, byId("note").value.trim());
  dialog.showModal();
}

function saveReviews() {
  const reviews = changes.filter(ownReview).map((change) => ({
    change_id: change.id,
    fingerprint: change.dataset.fingerprint,
    review_status: ownReview(change).status,
    review_note: ownReview(change).note || null,
  }));
  if (!reviews.length) return say("Nothing has been reviewed on this page yet.");
  const content = JSON.stringify({ pgredline_reviews: 1, tenant: main.dataset.tenant, reviews }, null, 1);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/json" }));
  link.download = `reviews-${main.dataset.pair}.json`;
  link.click();
  progress.isSaved = true;
  say(`Saved ${plural(reviews.length, "review")}. To store them: pgredline review --from ${link.download}`);
  keepProgress([]);
}
