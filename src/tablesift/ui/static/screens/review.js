// Step 4: a list of things to look at, and the chosen one beside its pages.

import { button, fill, h, latestOnly, markCurrent } from "../dom.js";
import { callout, download, errorText } from "../parts.js";
import { fileDetail, missDetail, pageDetail } from "../review/absent.js";
import { itemContent } from "../review/items.js";
import { tableDetail } from "../review/table.js";
import { get, go, link, notePlace, state } from "../server.js";
import { dotted, fileName, ruleName, t } from "../wording.js";

const DETAILS = { table: tableDetail, page: pageDetail, miss: missDetail, file: fileDetail };

export function reviewScreen({ at: first = 0, ...asked }) {
  const [list, count, detail] = [h(".list"), h("span.quiet"), h(".detail")];
  const latest = latestOnly();
  let items = [];
  let current;

  const open = (at) => {
    if (!items[at]) return;
    current = at;
    notePlace({ at });
    markCurrent(list, list.children[at]);
    list.children[at].scrollIntoView({ block: "nearest" });
    const failure = (error) => h(".card.padded", callout("unreadable", errorText(error)));
    latest(DETAILS[items[at].kind](items[at]).catch(failure), (panes) => fill(detail, panes));
  };
  const load = async (reach) => {
    const answer = await get("items", { ...asked, reach });
    items = answer.items;
    const entries = items.map((item, at) => h("button.item", { onclick: () => open(at) }, itemContent(item)));
    const more = answer.more && h(".foot", button(t("more"), () => load(2 * items.length)));
    const position = list.scrollTop;
    fill(list, entries, more).scrollTop = position;
    markCurrent(list, list.children[current]);
    fill(count, `${items.length}${answer.more ? "+" : ""}`);
    if (!items.length) fill(detail, h(".card.empty", t(`review.empty.${asked.list ?? "results"}`)));
  };
  const onKey = (event) => {
    if (!list.isConnected) return window.removeEventListener("keydown", onKey);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.target.matches("input, select") || document.querySelector("dialog")) return;
    event.preventDefault();
    open(current + step);
  };
  window.addEventListener("keydown", onKey);

  load(first).then(() => {
    const named = asked.list === "file" && !first ? items.findIndex((item) => item.hit.id === asked.id) : Number(first);
    if (list.isConnected) open(items[named] ? named : 0);
  });
  return h(".screen.full.review", h(".card.pane", h(".head", heading(asked, count)), list), detail);
}

function heading({ list = "results", file, id, rule, status, words }, count) {
  const isWhole = list === "results" && !file && !status;
  const title = h(".row.apart", h("h3", t(`review.${list}`)), count);
  if (isWhole) return [title, ruleFilter(rule)];
  const about = dotted(words, file && fileName(file), rule && ruleName(rule), status && t(`status.${status}`));
  const stack = () => download("similar", { file, id });
  return [
    title,
    h("p.quiet.clipped", { title: about }, about),
    list === "like" && button(t("review.stack"), stack, { icon: "download", kind: "small", title: t("review.stack.hint") }),
    h("a", { href: link("review") }, t("review.back")),
  ];
}

function ruleFilter(rule) {
  const options = state.rulebook.rules.map(({ values: { name } }) => h("option", { value: name[0] }, name[0]));
  const select = h("select", { "aria-label": t("step.rules") }, h("option", { value: "" }, t("review.every-rule")), options);
  select.value = rule ?? "";
  select.onchange = () => go("review", { rule: select.value || null });
  return options.length > 0 && select;
}
