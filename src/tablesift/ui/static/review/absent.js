// What is shown where there is no table: why a rule took none, why a file was not read, or the text of a page.

import { button, h } from "../dom.js";
import { callout, fileLabel } from "../parts.js";
import { change, events, get, go, link, state } from "../server.js";
import { dotted, pageNumbers, pagesText, ruleName, t } from "../wording.js";
import { pagesPane } from "./pages.js";
import { prose } from "./prose.js";

function pane(title, file, ...body) {
  return h(
    ".card.pane.reading",
    h(".head", h("h2.clipped", title), h("p.quiet", fileLabel(file))),
    h(".body.stack", body),
  );
}

export async function pageDetail({ file, rule, page, marked, says }) {
  const { text, source } = await get("text", { file, page });
  const left = pane(dotted(rule, page && pagesText([page])), file);
  left.lastChild.replaceWith(prose(text, { marked, says }));
  return [left, source.pages && page && pagesPane(source, [page])];
}

export async function fileDetail({ file }) {
  const { outcome, takes_password: takesPassword } = await get("outcome", { file });
  const { status, reason } = outcome;
  const password = h("input", {
    type: "password",
    placeholder: t("file.password"),
    autocomplete: "off",
    required: true,
  });
  const retry = (event) => {
    event.preventDefault();
    unlock(file, password.value);
  };
  return pane(
    t("status.unreadable"),
    file,
    callout("unreadable", t(`file.${status}`), (takesPassword || status !== "encrypted") && h("p", t(`file.${status}.hint`))),
    takesPassword
      ? h("form.row", { onsubmit: retry }, password, h("button.button.primary", t("file.unlock")))
      : h("p.quiet", t("file.reason", reason)),
    takesPassword && refused.has(file) && h("p.complaint", { role: "alert" }, t("file.wrong-password")),
  );
}

/** The files that a password did not open. */
const refused = new Set();

async function unlock(file, password) {
  await change("run", password);
  go("results");
  while (state.run?.running) await new Promise((resolve) => events.addEventListener("state", resolve, { once: true }));
  if (!state.results || (await get("outcome", { file })).outcome.status !== "encrypted") return;
  refused.add(file);
  go("review", { status: "unreadable", focus: file });
}

export async function missDetail({ file, rule, status }) {
  const { explanation, finding, source } = await get("explain", { file, rule });
  const { passed_over: near = [], mentions = [] } = explanation?.rules[0] ?? {};
  const unreadable = explanation?.outcome.unreadable_pages ?? [];
  const actions = [
    rule && button(t("miss.edit"), () => go("rules", { rule }), { icon: "pencil" }),
    button(t("miss.browse"), () => go("review", { list: "file", file }), { icon: "table" }),
  ];
  const page = finding?.pages[0] ?? mentions[0]?.number ?? near[0]?.pages[0] ?? unreadable[0];
  const reason = status === "not found" && !near.length && !mentions.length ? "miss.nothing" : `status.${status}.hint`;
  const left = pane(
    ruleName(rule),
    file,
    callout(status, t(`status.${status}`), h("p", t(reason, pageNumbers(unreadable)))),
    h(".row.wrap", actions),
    near.length > 0 && [h("h3", t("miss.near")), near.map((verdict) => nearMiss(verdict, file))],
    mentions.length > 0 && [h("h3", t("miss.mentions")), mentions.map(mention)],
  );
  return [left, source.pages && page && pagesPane(source, [page])];
}

function mention({ number, text }) {
  return h(".near", h("b", text), number && h("small", pagesText([number])));
}

function nearMiss({ id, title, pages, size, failures }, file) {
  const content = [
    h("b", id ? (title ?? t("table.untitled")) : pagesText(pages)),
    id && h("small", dotted(pagesText(pages) || id, size.join(" × "))),
    h("ul", failures.map(({ reason }) => h("li", reason))),
  ];
  return id
    ? h("a.near", { href: link("review", { list: "file", file, focus: file, focus_id: id }) }, content)
    : h(".near", content);
}
