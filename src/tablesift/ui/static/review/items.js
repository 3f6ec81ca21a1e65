// One entry of a list of tables, pages and misses.

import { h } from "../dom.js";
import { badge, fileLabel } from "../parts.js";
import { dotted, pagesText, ruleName, t } from "../wording.js";

/** `lead` is what tells the entries of this list apart best: their "title" or their "file". */
export function itemContent({ kind, file, status, rule, hit, page, score }, lead = "title") {
  const title = hit?.title || (rule && ruleName(rule)) || t("table.untitled");
  const place = hit ? dotted(pagesText(hit.pages) || hit.id, hit.size.join(" × ")) : page && pagesText([page]);
  const clipped = (text) => text && h("span.clipped", { title: text }, text);
  const lines =
    lead === "file" || kind === "file" ? [fileLabel(file), clipped(hit?.title)] : [clipped(title), fileLabel(file)];
  const mark = score
    ? h("span.badge.plain", t("review.score", Math.round(100 * score)))
    : status !== "found" && badge(status);
  return [h("b", lines[0]), lines[1], h("span.row.apart", place && h("small.clipped", place), mark)];
}
