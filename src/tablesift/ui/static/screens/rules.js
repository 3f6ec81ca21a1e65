// Step 2: where the rules come from, and the list of them beside their form and what they find.

import { button, fill, h, icon, latestOnly, markCurrent, pickFiles } from "../dom.js";
import { download } from "../downloads.js";
import { badge, confirmed, originName, progressBar, ruleNames, rulesRemarks, run } from "../parts.js";
import { itemContent } from "../review/items.js";
import { change, get, go, link, notePlace, state } from "../server.js";
import { dotted, ruleName, t } from "../wording.js";
import { ruleForm } from "./rule-form.js";

/** On many documents a rule takes a while, so what it finds in the first ones is shown meanwhile. */
const FILES_SHOWN_EARLY = 40;

export function rulesScreen({ choose, rule, fresh }) {
  const hasRules = state.rulebook?.rules.length > 0 || state.rulebook?.facts.length > 0;
  return fresh || (hasRules && !choose) ? editor(fresh ? null : (rule ?? ruleNames()[0])) : chooser();
}

function chooser() {
  const mayReplace = async () => !state.rulebook?.edited || confirmed(t("rules.replace.question"), t("rules.replace"));
  const take = async (...request) => {
    if (!(await mayReplace())) return false;
    await change(...request);
    return true;
  };
  const onwards = () => go(state.documents ? "results" : "documents");
  const preset = async (name) => (await take("rules/preset", name)) && onwards();
  const load = async ([file]) => file && (await take("rules/file", file, { name: file.name })) && onwards();
  const own = async () => (await take("rules/none")) && go("rules", { fresh: 1 });
  const everything = async () => (await take("rules/none")) && onwards();
  const option = (name, key, onclick) =>
    h("button.card.option", { onclick }, h(".emblem", icon(name)), h("", h("h3", t(key)), h("p", t(`${key}.hint`))));
  return h(
    ".screen.narrow",
    { ondrop: (event) => load(event.dataTransfer.files) },
    h("h1", t("rules.title")),
    h("p.lead", t("rules.lead")),
    h("h2", t("rules.presets")),
    h(
      ".choices",
      state.presets.map((name) => option("table", `preset.${name}`, () => preset(name))),
    ),
    h("h2", t("rules.others")),
    h(
      ".choices",
      option("upload", "rules.load", () => pickFiles({ accept: ".xlsx,.xls,.ods,.csv,.toml,.txt" }, load)),
      option("pencil", "rules.write", own),
      option("search", "rules.none", everything),
    ),
  );
}

function proceed() {
  if (!state.documents) return go("documents");
  return state.results || state.run?.running ? go("results") : run();
}

function editor(first) {
  const [heading, next, list, middle, findings] = [h(".grow"), h(""), h(".list"), h(".card.form"), h(".list")];
  const [remarks, rest] = [h(".stack"), h(".foot.quiet")];
  const bar = progressBar(() => change("cancel"));
  const latest = latestOnly();
  let current;
  let form;
  let drawn;

  const open = async (name) => {
    await form?.save();
    const values = state.rulebook?.rules[ruleNames().indexOf(name)]?.values;
    form = ruleForm(values, choose, remove);
    fill(middle, form).scrollTop = 0;
    choose(values ? name : null);
  };
  const choose = (name) => {
    current = name;
    if (screen.isConnected) notePlace({ rule: name, fresh: name === null && 1 });
    screen.update();
  };
  const remove = async () => {
    if (current !== null) {
      if (!(await confirmed(t("rule.delete.question", current), t("rule.delete")))) return;
      await change("rules/delete", current);
    }
    form.discard();
    go("rules");
  };
  const afterSaving = (action) => async () => (await form.save()) && action();

  const drawList = () => {
    const { results, rulebook } = state;
    const entries = ruleNames().map((name, at) => {
      const found = results?.found[at];
      const count = results && badge(found ? "found" : "not found", `${found}/${results.files}`);
      return h("button.entry", { title: name, onclick: () => open(name) }, h("span.grow.clipped", ruleName(name)), count);
    });
    if (current === null) entries.push(h("button.entry", t("rule.new")));
    fill(list, entries, rulebook?.facts.map(factEntry));
    const shown = entries.at(current === null ? -1 : ruleNames().indexOf(current));
    markCurrent(list, shown);
    shown?.scrollIntoView({ block: "nearest" });
    const facts = dotted(t("rules.count", ruleNames().length), rulebook?.edited && t("rules.edited"));
    fill(heading, h("h1.clipped", originName(rulebook?.origin)), h("p.quiet", facts));
    fill(remarks, rulesRemarks());
    const label = !state.documents ? "rules.documents" : results || state.run?.running ? "rules.results" : "rules.run";
    fill(next, button(t(label, state.documents?.count), afterSaving(proceed), { kind: "primary", icon: "play" }));
  };
  const drawFindings = () => {
    const rule = current;
    const isKnown = (state.results || state.run?.kind === "match") && ruleNames().includes(rule);
    latest(isKnown ? get("items", { list: "finds", rule }) : null, (answer) => {
      rest.hidden = !answer?.more;
      if (answer?.more)
        fill(rest, h("a", { href: link("review", { rule }) }, t("rules.preview.more", answer.items.length, answer.total)));
      if (answer)
        fill(
          findings,
          answer.items.map((item) => findingLink(item, rule)),
        );
      else fill(findings, h("p.empty", t(state.results ? "rules.preview.new" : "rules.preview.later")));
    });
  };

  const screen = h(
    ".screen.full",
    h(
      ".row.toolbar",
      heading,
      button(t("rules.change"), () => go("rules", { choose: 1 })),
      button(
        t("rules.save"),
        afterSaving(() => download("rules")),
        { icon: "download" },
      ),
      next,
    ),
    remarks,
    h(
      ".editor",
      h(
        ".card.pane",
        list,
        h(
          ".foot",
          button(t("rule.add"), () => open(null), { icon: "plus" }),
        ),
      ),
      middle,
      h(".card.pane.findings", h("h3.head", t("rules.preview")), bar, findings, rest),
    ),
  );
  screen.update = () => {
    bar.hidden = !state.run?.running;
    if (!bar.hidden) bar.update(state.run);
    const early = bar.hidden || Math.min(state.run.done, FILES_SHOWN_EARLY);
    const key = JSON.stringify([current, state.revision, state.rulebook, !state.results, early]);
    if (!form || drawn === key) return;
    drawn = key;
    drawList();
    drawFindings();
  };
  open(first);
  return screen;
}

function factEntry({ name: [name], says }) {
  const remove = async () =>
    (await confirmed(t("rule.delete.question", name), t("rule.delete"))) && change("rules/delete-fact", name);
  const remover = button("", remove, { icon: "cross", kind: "bare", title: t("documents.remove", name) });
  return h(".entry", { title: says.join("\n") }, icon("file"), h("span.grow.clipped", name), remover);
}

function findingLink(item, rule) {
  return h(
    "a.item",
    { href: state.results && link("review", { rule, focus: item.file, focus_id: item.hit?.id }) },
    itemContent(item, "file"),
  );
}
