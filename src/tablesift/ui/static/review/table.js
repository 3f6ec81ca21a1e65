// A table as it was read, tied cell by cell to its pages.

import { button, fill, h, icon, markCurrent, whenPlaced } from "../dom.js";
import { download } from "../downloads.js";
import { badge, callout, fileLabel } from "../parts.js";
import { get, go, link } from "../server.js";
import { dotted, pagesText, ruleName, t } from "../wording.js";
import { pageDetail } from "./absent.js";
import { pagesPane } from "./pages.js";

const STEPS = { ArrowDown: [1, 0], ArrowUp: [-1, 0], ArrowRight: [0, 1], ArrowLeft: [0, -1] };

/** The cells that hold the searched `words` are marked. */
export async function tableDetail(item, { words, wanted, isExample } = {}) {
  const named = { file: item.file, id: item.hit.id };
  const answer = await get("table", { ...named, rows: wanted, words });
  const { table, rows, rules, hits, source, remark, matched } = answer;
  const marked = new Set(answer.marked.map(String));
  const failed = hits.flatMap((hit) => hit.failed);
  const suspects = new Set(failed.flatMap((check) => check.figures.map(String)));
  const [elements, readout] = [new Map(), h("span", t(source.pages ? "table.hint" : "table.hint.plain"))];

  let selected;
  const select = (cell) => {
    selected = cell;
    markCurrent(body, elements.get(cell));
    elements.get(cell).scrollIntoView({ block: "nearest", inline: "nearest" });
    pages?.showCell(cell);
    fill(readout, describe(cell));
  };
  const selectByHand = (cell) => {
    select(cell);
    body.focus({ preventScroll: true });
  };
  const onkeydown = (event) => {
    if (event.key === "Escape") body.blur();
    if (!selected || !STEPS[event.key]) return;
    event.preventDefault();
    select(neighbour(table.cells, selected, STEPS[event.key]) ?? selected);
  };
  const cellElement = (cell) => {
    const tag = cell.row < table.header_rows ? "th" : cell.value === null ? "td" : "td.number";
    const spans = { rowspan: Math.min(cell.rowspan, rows - cell.row), colspan: cell.colspan };
    const element = h(tag, { ...spans, onclick: () => selectByHand(cell) }, cell.text);
    element.classList.toggle("marked", marked.has(String([cell.row, cell.col])));
    element.classList.toggle("suspect", Boolean(cell.doubt) || suspects.has(String([cell.page, cell.text])));
    if (cell.doubt) element.title = cell.doubt;
    element.classList.toggle("short", cell.text.length < 6);
    element.classList.toggle("long", cell.value === null && cell.row >= table.header_rows && cell.text.length > 14);
    elements.set(cell, element);
    return element;
  };
  const showMore = async () => {
    const position = body.scrollTop;
    const container = pane.parentElement;
    const panes = await tableDetail(item, { words, wanted: 2 * rows, isExample });
    if (pane.isConnected) fill(container, panes).querySelector(".body").scrollTop = position;
  };
  const learn = () => go("lesson", { examples: JSON.stringify({ like: [[named.file, named.id]] }) });
  const showText = async () => fill(pane.parentElement, pane, await pageDetail({ file: named.file }));
  const cellOf = (figure) => table.cells.find((cell) => String([cell.page, cell.text]) === String(figure));

  const remarks = h(
    ".remarks",
    concerns(hits, failed, cellOf, select),
    howTaken(hits, matched),
    remark && callout("incomplete", t("file.remark", remark)),
    source.changed && callout("incomplete", t("table.changed")),
  );
  const body = h(
    ".body",
    { tabindex: -1, onkeydown },
    item.pairs && pairs(item.pairs),
    grid(table, rows, cellElement),
    rows < table.n_rows && h("p", button(t("table.more", rows, table.n_rows), showMore)),
    table.notes.map((note) => h("p.quiet", note)),
  );
  const actions = h(
    ".row.wrap",
    button(t("table.like"), () => go("review", { list: "like", ...named }), { icon: "alike", kind: "small" }),
    button(t("lesson.title"), learn, { icon: "table", kind: "small" }),
    !source.pages && button(t("pages.text"), showText, { kind: "small", title: t("prose.hint") }),
    button("Excel", () => download("table", named), { icon: "download", kind: "small", title: t("table.download") }),
  );
  const pane = h(
    ".card.pane.reading",
    h(".head", heading(table, rules, hits), !isExample && actions),
    remarks,
    body,
    h(".foot.quiet", readout),
  );
  const pages = source.pages ? pagesPane(source, table.pages, table.cells, selectByHand) : null;
  const first = table.cells.find((cell) => marked.has(String([cell.row, cell.col])));
  if (first) whenPlaced(pane, () => select(first));
  return [pane, pages];
}

/** The nearest cell in a direction. Empty cells are not listed, so it may lie further off. */
function neighbour(cells, from, [down, right]) {
  const [along, across, span] = down ? ["row", "col", "colspan"] : ["col", "row", "rowspan"];
  const inLine = cells.filter((cell) => cell[across] <= from[across] && from[across] < cell[across] + cell[span]);
  inLine.sort((a, b) => a[along] - b[along]);
  return inLine[inLine.indexOf(from) + down + right];
}

function howTaken(hits, matched) {
  const lines = matched.map((line) => h("p", t("table.matched", line)));
  if (hits.some((hit) => hit.method === "guess")) return callout("ambiguous", t("table.guess"), lines);
  return lines.length > 0 && h(".quiet", lines);
}

function heading(table, rules, hits) {
  const passed = hits.reduce((sum, hit) => sum + hit.passed, 0);
  const section = table.section.join(" › ");
  const place = dotted(pagesText(table.pages), table.sheet, table.range, t("table.size", table.n_rows, table.n_cols));
  const file = h(
    "a",
    { href: link("review", { list: "file", file: table.file, focus: table.file, focus_id: table.id }) },
    fileLabel(table.file),
  );
  return [
    h("h2.clipped", { title: table.caption }, table.caption ?? t("table.untitled")),
    h("p.row.quiet", file, h("span.whole", place)),
    section && h("p.quiet.clipped", { title: section }, section),
    h(
      ".row.wrap",
      passed > 0 && badge("found", t("table.passed", passed)),
      table.ocr && h("span.badge.plain", { title: t("table.ocr.hint") }, t("table.ocr")),
      table.unit && h("span.badge.plain", h("span.clipped", table.unit)),
      h(
        "span.badge.plain",
        { title: t("table.confidence.hint") },
        t("table.confidence", Math.round(100 * table.confidence)),
      ),
      rules.map((rule) =>
        h(
          "a.badge.plain",
          { href: link("rules", { rule }), title: t("table.taken", rule) },
          icon("pencil"),
          h("span.clipped", ruleName(rule)),
        ),
      ),
    ),
  ];
}

function concerns(hits, failed, cellOf, select) {
  const others = new Set(hits.flatMap((hit) => hit.concerns).filter((concern) => concern !== "failed check"));
  return [
    failed.map(({ result, figures }) => failedCheck(result, figures.map(cellOf).findLast(Boolean), select)),
    [...others].map((concern) => callout(concern, t(`status.${concern}`), h("p", t(`status.${concern}.hint`)))),
  ];
}

/** A check's amounts are in base units; they are shown in the unit that `cell`, one of its figures, is printed in. */
function failedCheck({ check, period, printed, expected }, cell, select) {
  const amount = (base) => (base / (cell?.scale ?? 1)).toLocaleString("en", { maximumFractionDigits: 2 });
  const figures = t("check.figures", ...[printed, expected, Math.abs(printed - expected)].map(amount));
  const show = cell && h("button.link", { onclick: () => select(cell) }, t("check.show"));
  return callout("failed check", t("check.failed", dotted(check, period)), h("p", figures, " ", show));
}

function pairs(titles) {
  const rows = titles.filter(([one, other]) => one || other).map(([one, other]) => h("li", `${one} ↔ ${other}`));
  return rows.length > 0 && h("details.pairs", h("summary", t("table.pairs", rows.length)), h("ul", rows));
}

function describe({ page, text, value, scale, doubt, confidence, corrected_from: read }) {
  const quantity =
    value === null
      ? text
      : t("table.value", value, scale === null || scale === 1 ? "" : ` × ${scale.toLocaleString("en")}`);
  const sureness = confidence !== null && t("table.sure", Math.round(100 * confidence));
  const corrected = read !== null && read !== text && t("table.corrected", read);
  return dotted(page && pagesText([page]), doubt, quantity, sureness, corrected);
}

/** Empty slots get cells of their own, and a band marks where each page's rows begin. */
function grid(table, rows, cellElement) {
  const starting = Array.from({ length: rows }, () => new Map());
  for (const cell of table.cells) starting[cell.row].set(cell.col, cell);
  const coveredUntil = Array(table.n_cols).fill(0);
  const [head, body] = [h("thead"), h("tbody")];
  let page = table.pages[0];
  starting.forEach((cells, row) => {
    const isHeader = row < table.header_rows;
    const line = h("tr");
    const own = [...cells.values()].find((cell) => cell.page)?.page;
    if (own > page && !isHeader) {
      page = own;
      // A band in a row of its own would cut through the merged cells above it.
      if (coveredUntil.some((until) => until > row)) line.classList.add("joined");
      else body.append(h("tr.join", h("td", { colspan: table.n_cols }, t("table.join", String(page)))));
    }
    for (let col = 0; col < table.n_cols; col += 1) {
      const cell = cells.get(col);
      if (cell) {
        line.append(cellElement(cell));
        coveredUntil.fill(row + cell.rowspan, col, col + cell.colspan);
      } else if (coveredUntil[col] <= row) line.append(h(isHeader ? "th" : "td"));
    }
    (isHeader && !reachesBody(table) ? head : body).append(line);
  });
  return h("table.grid", head, body);
}

/** A cell cannot span from a `thead` into a `tbody`. */
function reachesBody({ cells, header_rows: headerRows }) {
  return cells.some((cell) => cell.row < headerRows && cell.row + cell.rowspan > headerRows);
}
