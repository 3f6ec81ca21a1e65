// The frame round the screens. A screen is `(values) => element`, and may have `update()` to follow the state.

import { button, fill, h, icon } from "./dom.js";
import "./downloads.js";
import { confirmed, showError, staleNote } from "./parts.js";
import { datasetScreen } from "./screens/dataset.js";
import { lessonScreen } from "./screens/lesson.js";
import { documentsScreen } from "./screens/documents.js";
import { resultsScreen } from "./screens/results.js";
import { reviewScreen } from "./screens/review.js";
import { rulesScreen } from "./screens/rules.js";
import { Refusal, change, events, go, language, link, place, post, refresh, state } from "./server.js";
import { t } from "./wording.js";

const STEPS = {
  documents: { show: documentsScreen, isOpen: () => true },
  rules: { show: rulesScreen, isOpen: () => true },
  results: { show: resultsScreen, isOpen: () => state.documents && state.rulebook },
  review: { show: reviewScreen, isOpen: () => state.results },
  dataset: { show: datasetScreen, isOpen: () => state.results?.has_dataset },
};
const SCREENS = { ...STEPS, lesson: { show: lessonScreen, isOpen: () => state.results } };
const [header, main] = ["header", "main"].map((tag) => document.querySelector(tag));
const stale = staleNote();
const closed = h("dialog.closed", { oncancel: (event) => event.preventDefault() });
let screen;
let steps;
let searchBox;

function draw() {
  const [asked, values] = place();
  const fallback = state.run ? "results" : "documents";
  const name = Object.hasOwn(SCREENS, asked) && SCREENS[asked].isOpen() ? asked : fallback;
  if (name !== asked) history.replaceState(null, "", link(name));
  document.documentElement.lang = language() === "zh" ? "zh-CN" : "en";
  drawHeader(name, values.words ?? "");
  screen = SCREENS[name].show(name === asked ? values : {});
  fill(main, screen).scrollTop = 0;
  update();
}

function drawHeader(current, words) {
  steps = Object.keys(STEPS).map((name, at) =>
    h("a.step", { name, "aria-current": name === current && "page" }, h("i", `${at + 1}`), t(`step.${name}`)),
  );
  searchBox = h("input", { type: "search", value: words, "aria-label": t("search") });
  const search = (event) => {
    event.preventDefault();
    if (searchBox.value.trim()) go("review", { list: "search", words: searchBox.value.trim() });
  };
  fill(
    header,
    h(".brand", h("img", { src: "static/icon.svg", alt: "" }), "tablesift"),
    h("nav", steps),
    h("form.search", { onsubmit: search }, icon("search"), searchBox),
    button(language() === "zh" ? "English" : "中文", switchLanguage, { kind: "bare" }),
    button(t("quit"), quit, { kind: "bare" }),
  );
}

function update() {
  if (!screen) return;
  for (const step of steps) {
    if (STEPS[step.name].isOpen()) step.href = link(step.name);
    else step.removeAttribute("href");
  }
  searchBox.disabled = !state.results;
  searchBox.placeholder = t(state.results ? "search" : "search.later");
  closed.close();
  stale.update();
  screen.update?.();
}

function showClosed() {
  if (closed.isConnected && !closed.open) fill(closed, h("p", { role: "alert" }, t("error.closed"))).showModal();
}

function followOtherTab() {
  go("results");
  showError(new Refusal({ reason: "other tab" }));
}

async function switchLanguage() {
  await change("language", language() === "zh" ? "en" : "zh");
  await refresh();
  draw();
}

async function quit() {
  if (!(await confirmed(t("quit.question"), t("quit")))) return;
  await post("quit");
  events.removeEventListener("state", update);
  fill(document.body, h(".empty", h("h1", t("quit.done"))));
}

window.addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) event.preventDefault();
  showError(event.reason);
});
window.addEventListener("hashchange", draw);
// A file dropped beside its place would replace the app in the tab.
for (const name of ["dragover", "drop"]) window.addEventListener(name, (event) => event.preventDefault());
events.addEventListener("state", update);
events.addEventListener("closed", showClosed);
events.addEventListener("elsewhere", followOtherTab);
window.addEventListener("focus", () => refresh(true));
stale.classList.add("stale");
header.after(stale, closed);
// The first answer says which language the second is to be in.
refresh()
  .then(() => refresh())
  .then(draw);
