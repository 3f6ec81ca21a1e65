// Step 3: the run's progress, then files against rules.

import { button, fill, h, latestOnly } from "../dom.js";
import { download } from "../downloads.js";
import {
  STATUSES,
  afreshButton,
  badge,
  callout,
  errorText,
  fileLabel,
  originName,
  pagerOf,
  progressBar,
  ruleNames,
  rulesRemarks,
  run,
} from "../parts.js";
import { Refusal, change, get, go, link, notePlace, state } from "../server.js";
import { dotted, pageNumbers, pagesText, ruleName, t } from "../wording.js";

export function resultsScreen(values) {
  const screen = h(".screen.full");
  const bar = progressBar(() => change("cancel"));
  let drawn;
  screen.update = () => {
    if (!state.documents || !state.rulebook) return;
    if (state.results && values.then === "dataset") return location.replace(link("dataset"));
    const stage = state.results ? `results ${state.revision}` : state.run?.running ? "running" : waitingKey();
    if (stage === "running") bar.update(state.run);
    if (stage === drawn) return;
    drawn = stage;
    fill(screen, state.results ? overview(values) : h(".card.run", stage === "running" ? running(bar) : waiting()));
  };
  return screen;
}

function waitingKey() {
  return JSON.stringify([state.revision, state.rulebook, state.documents.count]);
}

function running(bar) {
  return [bar, h("p.quiet", t("run.hint"))];
}

function waiting() {
  const { run: task, documents, rulebook } = state;
  const names = ruleNames().map((rule) =>
    h("a.badge.plain", { href: link("rules", { rule }) }, h("span.clipped", ruleName(rule))),
  );
  return [
    h("h1", t(task ? "run.stopped" : "run.ready")),
    task?.error && callout("unreadable", errorText(new Refusal(task.error))),
    rulesRemarks(),
    h("h3", names.length ? dotted(originName(rulebook.origin), t("rules.count", names.length)) : t("rules.none")),
    names.length > 0 && h(".row.wrap", names),
    h(
      ".row.end",
      task?.error?.reason === "damaged index" && afreshButton(),
      button(t("run.edit"), () => go("rules")),
      button(t(task ? "run.continue" : "rules.run", documents.count), () => run(), { kind: "primary", icon: "play" }),
    ),
  ];
}

function overview(values) {
  const { files, tables, pages, statuses } = state.results;
  const hasRules = state.rulebook.rules.length > 0;
  const hasOnlyFacts = !hasRules && state.results.has_dataset;
  const present = STATUSES.filter((status) => statuses[status]);
  const counts = present.map((status) =>
    h(
      "a",
      { href: link("review", { status }) },
      badge(status, `${t(`status.${status}`)} ${statuses[status].toLocaleString("en")}`),
    ),
  );
  return [
    h(
      ".row.toolbar",
      h(
        ".grow",
        h("h1", t(pages ? "results.with-pages" : "results.title", tables, files, pages)),
        h("p.quiet", t("results.hint")),
      ),
      button(t("results.review"), () => go("review"), { icon: "search" }),
      state.results.has_dataset && button(t("results.dataset"), () => go("dataset"), { icon: "table" }),
      hasRules &&
        button(t("results.panel"), () => download("panel"), { icon: "download", title: t("results.panel.hint") }),
      !hasOnlyFacts && button(t("results.workbook"), () => download("tables"), { kind: "primary", icon: "download" }),
    ),
    rulesRemarks(),
    matrix(counts, values),
  ];
}

function matrix(counts, values) {
  const filter = { name: values.name, problems: Boolean(values.problems), start: Number(values.start ?? 0) };
  const [body, pager] = [h(".matrix"), h(".row")];
  const latest = latestOnly();
  const load = (changes) => {
    if (changes) notePlace(Object.assign(filter, { start: 0 }, changes));
    return latest(get("rows", filter), ({ rules, rows, total, step }) => {
      const titles = [h("th", t("results.file")), rules.map(ruleTitle)];
      const table = h(
        "table",
        h("thead", h("tr", titles)),
        h(
          "tbody",
          rows.map((row) => fileRow(row, rules)),
        ),
      );
      fill(body, table, !rows.length && h("p.empty", t("results.empty"))).scrollTop = 0;
      fill(pager, pagerOf(filter.start, step, total, (start) => load({ start })));
    });
  };
  const name = h("input", { type: "search", value: filter.name ?? "", placeholder: t("results.filter") });
  name.oninput = () => load({ name: name.value });
  const problems = h("input", { type: "checkbox", checked: filter.problems });
  problems.onchange = () => load({ problems: problems.checked });
  const again = button(t("results.again"), () => run(), {
    icon: "again",
    kind: "bare",
    title: t("results.again.hint"),
  });
  load();
  return h(
    ".card.pane",
    h(".head.row.wrap", counts, h(".grow"), h("label.row", problems, t("results.problems")), name),
    body,
    h(".foot.row.apart", again, pager),
  );
}

function ruleTitle(rule, at) {
  const { found, files } = state.results;
  return h(
    "th",
    h(
      "a",
      { href: link("review", { rule }), title: rule },
      h("span", breakable(ruleName(rule))),
      h("small", `${found[at]}/${files}`),
    ),
  );
}

/** Chinese would otherwise wrap in the middle of a word. */
function breakable(text) {
  return [...new Intl.Segmenter("zh", { granularity: "word" }).segment(text)].map(({ segment }) => [segment, h("wbr")]);
}

function fileRow({ outcome, failed, cells }, rules) {
  const { file, status, unreadable_pages: unreadable } = outcome;
  const href = link("review", failed ? { status: "unreadable", focus: file } : { list: "file", file });
  const remark = !failed && unreadable.length > 0 && h("small", t("results.unreadable", pageNumbers(unreadable)));
  const failure = h("a", { href }, badge("unreadable", t(`file.${status}`)), h("span.quiet", t(`file.${status}.hint`)));
  return h(
    "tr",
    h("th", h("a", { href }, fileLabel(file)), remark),
    failed
      ? h("td.failure", { colspan: rules.length || 1 }, failure)
      : cells.map((cell, at) => ruleCell(cell, file, rules[at])),
  );
}

function ruleCell({ status, tables, pages }, file, rule) {
  const amount = tables > 1 ? t("results.tables", tables) : pages.length > 0 && t("results.page", String(pages[0]));
  const label = (status === "found" && amount) || t(`status.${status}.short`);
  const title = dotted(ruleName(rule), t(`status.${status}`), tables < 2 && pagesText(pages));
  return h("td", h("a", { href: link("review", { rule, focus: file }), title }, badge(status, label)));
}
