// "Get this from every report": what an example gives in each document. The examples are in the address, so Back undoes.

import { amount } from "../dataset/marks.js";
import { button, fill, h, latestOnly, markCurrent } from "../dom.js";
import { download } from "../downloads.js";
import { badge, callout, errorText, fileLabel, pagerOf, progressBar } from "../parts.js";
import { pageDetail } from "../review/absent.js";
import { tableDetail } from "../review/table.js";
import { Refusal, change, get, go, link, notePlace, state } from "../server.js";
import { dotted, pagesText, t } from "../wording.js";

export function lessonScreen(asked) {
  const { like = [], unlike = [], says = [] } = JSON.parse(asked.examples ?? "{}");
  const examples = { like, unlike, says };
  const unticked = new Set(JSON.parse(asked.unticked ?? "[]"));
  const filter = { start: Number(asked.start ?? 0), problems: Boolean(asked.problems) };
  const [list, pager, detail, count] = [h(".list"), h(".foot.row.apart"), h(".detail"), h("p.quiet")];
  const [bar, latest] = [progressBar(), latestOnly()];
  const name = h("input", { value: asked.name ?? (says.length ? "my_fact" : ""), "aria-label": t("key.name") });
  let stage = "starting";

  const relearn = (changes, focus) => {
    const wanted = { examples: JSON.stringify({ ...examples, ...changes }), focus };
    go("lesson", { ...filter, name: says.length ? name.value : null, unticked: JSON.stringify([...unticked]), ...wanted });
  };
  const others = (tables, file) => tables.filter((table) => table[0] !== file);
  const choices = {
    take: (file, id) => relearn({ like: [...others(like, file), [file, id]], unlike: others(unlike, file) }, file),
    tick: (file, taken, isTicked) => {
      if (says.length) {
        unticked[isTicked ? "delete" : "add"](file);
        notePlace({ unticked: JSON.stringify([...unticked]) });
      } else if (isTicked) relearn({ unlike: others(unlike, file) }, file);
      else relearn({ like: others(like, file), unlike: [...unlike, [file, taken.id]] }, file);
    },
    // The last example cannot go, and only what the user unticked can be ticked again.
    isFixed: (file, taken) =>
      taken ? !says.length && !others(like, file).length : others(unlike, file).length === unlike.length,
    isTicked: (file, taken) => Boolean(taken) && !unticked.has(file),
    show: (element, file, found) => {
      markCurrent(list, element);
      const panes = found.id
        ? tableDetail({ file, hit: found }, { isExample: true })
        : pageDetail({ file, page: found.page, marked: found.sentence, says });
      return latest(panes, (answer) => fill(detail, answer));
    },
  };
  const load = async (changes) => {
    if (changes) notePlace(Object.assign(filter, { start: 0 }, changes));
    const { rows, total, step, taken, files, name: learned } = await get("lesson", { ...filter, examples: asked.examples });
    name.value ||= learned;
    fill(count, t("lesson.count", taken, files));
    const entries = rows.map((row) => entry(row, choices));
    fill(list, entries);
    pager.hidden = !fill(pager, pagerOf(filter.start, step, total, (start) => load({ start }))).hasChildNodes();
    const focus = entries[rows.findIndex(({ outcome }) => outcome.file === (asked.focus ?? like[0]?.[0]))];
    const first = focus?.querySelector(":scope > .found") ?? list.querySelector(".item > .found");
    (focus ?? first)?.scrollIntoView({ block: "center" });
    first?.click();
    for (const action of actions) action.disabled = false;
  };
  const keep = async () => {
    const { saved } = await change("lesson/keep", { examples, name: name.value, unticked: [...unticked] });
    if (says.length) go("results", { then: "dataset" });
    else go("rules", { rule: saved });
  };

  const stack = () => download("similar", { examples: JSON.stringify(examples) });
  const actions = [
    !says.length && button(t("lesson.stack"), stack, { icon: "download", disabled: true }),
    button(t(says.length ? "lesson.keep.fact" : "lesson.keep"), keep, { kind: "primary", disabled: true }),
  ].filter(Boolean);
  const problems = h("input", { type: "checkbox", checked: filter.problems });
  problems.onchange = () => load({ problems: problems.checked });
  const top = h(".head", h(".row.apart", count, h("label.row.whole", problems, t("results.problems"))), wordings(says, relearn));
  const screen = h(
    ".screen.full.lesson",
    h(
      ".row.toolbar",
      h(".grow", h("h1", t("lesson.title")), h("p.quiet", t(says.length ? "lesson.hint.fact" : "lesson.hint"))),
      h("label.row", t(says.length ? "lesson.variable" : "key.name"), name),
      actions,
    ),
    h(".review", h(".card.pane", top, list, pager), detail),
  );
  const fail = (error) => fill(list, h(".padded", callout("unreadable", errorText(error))));
  screen.update = () => {
    if (stage !== "learning") return;
    if (state.lesson?.running) return bar.update(state.lesson);
    stage = "done";
    if (state.lesson?.succeeded) load();
    else fail(new Refusal(state.lesson?.error ?? { reason: "gone" }));
  };
  pager.hidden = true;
  fill(list, h(".padded", bar.update({ kind: "learn" })));
  change("lesson", examples).then(() => {
    stage = "learning";
    screen.update();
  }, fail);
  return screen;
}

function wordings(says, relearn) {
  const field = h("textarea", { value: says.join("\n"), rows: 3, "aria-label": t("lesson.says"), spellcheck: "false" });
  const again = () => field.value.trim() && relearn({ says: field.value.split("\n").filter((line) => line.trim()) });
  return says.length > 0 && [field, button(t("lesson.again"), again, { icon: "again", kind: "small" })];
}

function entry({ outcome: { file, status }, taken, near_misses: near = [] }, { take, tick, isFixed, isTicked, show }) {
  const box = h("input", { type: "checkbox", checked: isTicked(file, taken), disabled: isFixed(file, taken) });
  box.onchange = () => tick(file, taken, box.checked);
  const sighting = (found) => {
    const title = found.id ? (found.title ?? t("table.untitled")) : amount(found.value) || found.text;
    const place = dotted(pagesText(found.pages ?? (found.page ? [found.page] : [])), found.sentence);
    const content = [h("b.clipped", title), h("small.file", place), found.remark && h("small.remark", found.remark)];
    const element = h("button.found.grow", { onclick: () => show(element, file, found) }, content);
    return element;
  };
  const misses = near.map((miss) =>
    h(".row", sighting(miss), button(t("lesson.take"), () => take(file, miss.id), { kind: "small" })),
  );
  const isRead = ["ok", "no match"].includes(status);
  const nothing = isRead ? badge("not found") : badge("unreadable", t(`file.${status}`));
  return h(
    ".item",
    h("label.row", box, fileLabel(file)),
    taken ? sighting(taken) : h("a", { href: link("review", { list: "file", file }) }, nothing),
    misses.length > 0 && h("details", h("summary", t("lesson.near", misses.length)), misses),
  );
}
