// Step 5: reports against variables, or one figure beside its page.

import { figureScreen } from "../dataset/figure.js";
import { amount, standingBadge, whose } from "../dataset/marks.js";
import { button, fill, h, latestOnly } from "../dom.js";
import { download } from "../downloads.js";
import { fileLabel, pagerOf } from "../parts.js";
import { get, go, link, notePlace, state } from "../server.js";
import { dotted, t } from "../wording.js";

const STANDINGS = ["doubted", "proved", "unproved", "checked", "missing"];
const SIGNS = { doubted: "?", proved: "✓", checked: "✎" };

export function datasetScreen(values) {
  if (values.variable) return figureScreen(values);
  const { standings, files, corrections } = state.results;
  const check = async () => go("dataset", { ...(await get("doubt")), queue: 1 });
  const counts = STANDINGS.filter((name) => standings[name]).map((name) => standingBadge(name, standings[name]));
  return h(
    ".screen.full",
    h(
      ".row.toolbar",
      h(".grow", h("h1", t("dataset.title", files)), h("p.quiet", t("dataset.hint"))),
      corrections > 0 && button(t("dataset.corrections"), () => download("corrections"), { icon: "download" }),
      standings.doubted > 0 && button(t("dataset.check", standings.doubted), check, { icon: "warning" }),
      button(t("dataset.download"), () => download("panel"), { kind: "primary", icon: "download" }),
    ),
    grid(counts, values),
  );
}

function grid(counts, values) {
  const filter = { name: values.name, doubted: Boolean(values.doubted), start: Number(values.start ?? 0) };
  const [body, pager, absent] = [h(".matrix.dataset"), h(".row"), h("span.quiet.clipped")];
  const latest = latestOnly();
  const load = (changes) => {
    if (changes) notePlace(Object.assign(filter, { start: 0 }, changes));
    return latest(get("dataset", filter), ({ variables, rows, total, step }) => {
      const isDoubted = (name) => rows.some(({ row }) => row.values[name]?.[1] === "doubted");
      const shown = variables.filter(({ name, count }) => (filter.doubted ? isDoubted(name) : count));
      const nowhere = variables.filter(({ count }) => !count).map(({ name }) => name);
      const head = h("thead", h("tr", h("th", t("dataset.report")), shown.map(variableTitle)));
      const lines = rows.map((row) => reportRow(row, shown));
      fill(body, h("table", head, h("tbody", lines)), !rows.length && h("p.empty", t("results.empty")));
      fill(absent, nowhere.length > 0 && t("dataset.nowhere", nowhere.join(", "))).title = nowhere.join(", ");
      fill(pager, pagerOf(filter.start, step, total, (start) => load({ start })));
      body.scrollTo(Number(values.x ?? 0), changes ? 0 : Number(values.y ?? 0));
    });
  };
  // Back then returns to the cell that was clicked.
  body.onclick = () => notePlace({ x: Math.round(body.scrollLeft), y: Math.round(body.scrollTop) });
  const name = h("input", { type: "search", value: filter.name ?? "", placeholder: t("dataset.filter") });
  name.oninput = () => load({ name: name.value });
  const doubted = h("input", { type: "checkbox", checked: filter.doubted });
  doubted.onchange = () => load({ doubted: doubted.checked });
  load();
  return h(
    ".card.pane",
    h(".head.row.wrap", counts, h(".grow"), h("label.row", doubted, t("dataset.doubted")), name),
    body,
    h(".foot.row.apart", absent, h(".whole", pager)),
  );
}

function variableTitle({ name, label, count }) {
  return h("th", { title: label }, h("span", label), h("small", name), h("small", `${count}/${state.results.files}`));
}

function reportRow({ file, row, failure }, variables) {
  // Most columns are out of sight, so the row itself says that it has doubts.
  const doubted = variables.filter(({ name }) => row.values[name]?.[1] === "doubted");
  const first = doubted.length > 0 && link("dataset", { file, variable: doubted[0].name, queue: 1 });
  const doubts = first && h("a.whole", { href: first }, standingBadge("doubted", doubted.length));
  const names = h(".grow", h("b.clipped", dotted(whose(row.identity), row.currency)), fileLabel(file));
  const title = h("th", h(".row", names, doubts));
  if (failure) {
    const href = link("review", { status: "unreadable", focus: file });
    return h("tr", title, h("td.failure", { colspan: variables.length }, h("a", { href }, t(`file.${failure}`))));
  }
  // Thousands of cells, so each is made with as little as will do.
  const base = link("dataset", { file });
  const line = h("tr", title);
  for (const { name } of variables) {
    const [value, standing] = row.values[name] ?? ["", "missing"];
    const anchor = line.insertCell().appendChild(document.createElement("a"));
    anchor.parentElement.className = standing;
    anchor.href = `${base}&variable=${name}`;
    anchor.textContent = amount(value) || "·";
    anchor.dataset.sign = SIGNS[standing] ?? "";
  }
  return line;
}
