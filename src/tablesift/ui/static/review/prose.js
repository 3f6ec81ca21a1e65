// The text of a page, in which a sentence can be selected to get its value from every report.

import { button, h, whenPlaced } from "../dom.js";
import { Refusal, go } from "../server.js";
import { t } from "../wording.js";

const FIGURE = /[-−$€£¥]?\d+(?:[.,]\d+)*(?: ?(?:%|％|[十百千万亿]*[元股人]|thousand|million|billion))?/g;
const IS_YEAR = /^(19|20)\d\d$/;

/** `says` are the wordings that the sentence is to join. */
export function prose(text, { marked = "", says = [] } = {}) {
  const [start, end] = spanOf(marked, text);
  const mark = h("mark", text.slice(start, end));
  const lines = h("pre", end ? [text.slice(0, start), mark, text.slice(end)] : text);
  if (end) whenPlaced(lines, () => mark.scrollIntoView({ block: "center" }));
  const learn = () => {
    const selection = getSelection();
    const sentence = lines.contains(selection.anchorNode) ? String(selection).replace(/\s+/g, " ").trim() : "";
    if (!sentence) throw new Refusal({ reason: "nothing selected" });
    go("lesson", { examples: JSON.stringify({ says: [...says, wordingOf(sentence)] }) });
  };
  // A press on the button would otherwise clear the selection.
  const action = button(t("lesson.title"), learn, { kind: "small", onmousedown: (event) => event.preventDefault() });
  return h(".prose", h(".row.apart", h("span.quiet", t("prose.hint")), action), lines);
}

/** Where the text has the sentence, whatever its spaces and line breaks; empty if it does not. */
function spanOf(sentence, text) {
  const [wanted, places] = [sentence.replace(/\s/g, ""), [...text.matchAll(/\S/g)]];
  const at = wanted ? text.replace(/\s/g, "").indexOf(wanted) : -1;
  return at < 0 ? [0, 0] : [places[at].index, places[at + wanted.length - 1].index + 1];
}

/** The value is taken to be the last figure; with none, what follows the words. */
function wordingOf(sentence) {
  const last = [...sentence.matchAll(FIGURE)].findLast(([figure]) => !IS_YEAR.test(figure));
  if (!last) return sentence;
  const [before, after] = [sentence.slice(0, last.index), sentence.slice(last.index + last[0].length)];
  return `${before}{${last[0]}}${after}`;
}
