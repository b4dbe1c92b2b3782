// The scripts of this folder run as one module, in the order that html_format.py gives.
const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const count = (number) => number.toLocaleString("en");
const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const isSet = (name) => root.classList.contains(name);

const MESSAGE_MILLISECONDS = 6000;
const main = document.querySelector("main");
const toolbar = byId("toolbar");
const changes = all(".change");
const continuedRows = all(".continued");
let shown = []; // what next and previous step through
let current = null;
let messageTimer;

function say(text) {
  byId("message").textContent = text;
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => byId("message").replaceChildren(), MESSAGE_MILLISECONDS);
}

function* ancestors(element, selector) {
  for (let found = element?.closest(selector); found; found = found.parentNode.closest(selector)) {
    yield found;
  }
}
