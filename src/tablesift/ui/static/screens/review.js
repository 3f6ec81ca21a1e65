// Step 4: a list of things to look at, and the chosen one beside its pages.

import { fill, h, latestOnly, markCurrent } from "../dom.js";
import { afreshButton, callout, errorText, ruleNames, turnButton } from "../parts.js";
import { fileDetail, missDetail, pageDetail } from "../review/absent.js";
import { itemContent } from "../review/items.js";
import { tableDetail } from "../review/table.js";
import { get, go, link, notePlace } from "../server.js";
import { dotted, fileName, ruleName, t } from "../wording.js";

const DETAILS = { table: tableDetail, page: pageDetail, miss: missDetail, file: fileDetail };

export function reviewScreen(asked) {
  const [list, pager, detail] = [h(".list"), h(".foot.row.apart"), h(".detail")];
  const [latestList, latestDetail] = [latestOnly(), latestOnly()];
  let stretch = { start: 0, items: [] };
  const count = h("span");
  let current;

  const open = (at) => {
    const [item, entry] = [stretch.items[at - stretch.start], list.children[at - stretch.start]];
    if (!item) return at >= 0 && (at < stretch.start || stretch.more) && load(at);
    current = at;
    // Results change their order when a rule is edited, so Back must find the item itself.
    const itself = { at: null, focus: item.file, focus_id: item.hit?.id, focus_rule: item.rule };
    notePlace(asked.list || item.kind === "page" ? { at } : itself);
    markCurrent(list, entry);
    entry.scrollIntoView({ block: "nearest" });
    const failure = (error) =>
      h(".card.padded", callout("unreadable", errorText(error), error.reason === "damaged index" && afreshButton()));
    latestDetail(DETAILS[item.kind](item, { words: asked.words }).catch(failure), (panes) => fill(detail, panes));
  };
  const load = (at) =>
    latestList(get("items", { ...asked, at }), (answer) => {
      if (!list.isConnected) return;
      const { start, items, more, total } = (stretch = answer);
      fill(count, total !== null && h("span.badge.plain", total.toLocaleString("en")));
      const lead = asked.rule ? "file" : "title";
      fill(
        list,
        items.map((item, at) => h("button.item", { onclick: () => open(start + at) }, itemContent(item, lead))),
      );
      const end = start + items.length;
      fill(
        pager,
        turnButton("left", start > 0, () => open(start - 1)),
        `${start + 1}–${end}`,
        turnButton("right", more, () => open(end)),
      );
      pager.hidden = !start && !more;
      if (items.length) open(answer.at);
      else fill(detail, h(".card.empty", t(`review.empty.${asked.list ?? "results"}`)));
    });
  const onKey = (event) => {
    if (!list.isConnected) return window.removeEventListener("keydown", onKey);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.defaultPrevented || isTyping(event)) return;
    event.preventDefault();
    open(current + step);
  };
  window.addEventListener("keydown", onKey);
  pager.hidden = true;
  load(asked.at);
  return h(".screen.full.review", h(".card.pane", h(".head", heading(asked, count)), list, pager), detail);
}

export function isTyping(event) {
  return event.target.matches("input, select, textarea") || document.querySelector("dialog[open]");
}

function heading({ list = "results", file, rule, status, words }, count) {
  const title = h("h3.row.apart", t(`review.${list}`), count);
  if (list === "results" && !status) return [title, ruleFilter(rule)];
  const about = dotted(words, file && fileName(file), status && t(`status.${status}`));
  return [
    title,
    h("p.quiet.clipped", { title: about }, about),
    h("a", { href: link("review") }, t("review.back")),
  ];
}

function ruleFilter(rule) {
  const options = ruleNames().map((name) => h("option", { value: name }, ruleName(name)));
  const select = h(
    "select",
    { "aria-label": t("step.rules") },
    h("option", { value: "" }, t("review.every-rule")),
    options,
  );
  select.value = rule ?? "";
  select.onchange = () => go("review", { rule: select.value || null });
  return options.length > 0 && select;
}
