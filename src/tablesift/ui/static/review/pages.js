// Pictures of PDF pages with a table's cells outlined. Boxes are in points; `--zoom` is the pixels to a point.

import { button, fill, h, markCurrent, svg, whenPlaced } from "../dom.js";
import { address, get } from "../server.js";
import { prose } from "./prose.js";
import { t } from "../wording.js";

const A4 = [595, 842];
const POINTS_ABOVE_TABLE = 110;
const PIXELS_OF_PADDING = 24;
const ZOOM = { least: 0.4, mostAtFirst: 1.5, most: 4, step: 1.25 };

function setSize(element, [width, height]) {
  element.style.setProperty("--width", width);
  element.style.setProperty("--height", height);
}

function rectangle([x, y, right, bottom], attributes) {
  return svg("rect", { x, y, width: right - x, height: bottom - y, ...attributes });
}

export function pagesPane(source, numbers, cells = [], onCell = null) {
  const boxed = cells.filter((cell) => cell.bbox);
  const outlines = new Map();
  const sheets = new Map();
  const scroller = h(".sheets");
  let zoom = 1;
  let sized = 0;
  let shown;
  setSize(scroller, A4);

  const outline = (cell) => {
    const rect = rectangle(cell.bbox);
    rect.onclick = () => onCell(cell);
    outlines.set(cell, rect);
    return rect;
  };
  const sheet = (number) => {
    const overlay = svg("svg", {}, svg("g", {}, boxed.filter((cell) => cell.page === number).map(outline)));
    const picture = h("img", { alt: "" });
    // The browser's own lazy loading reaches so far ahead that unseen pages would hold up the one in view.
    const nearing = new IntersectionObserver(
      (entries) => {
        if (!entries.at(-1).isIntersecting) return;
        nearing.disconnect();
        picture.src = address("picture", { file: source.file, page: number });
      },
      { root: scroller, rootMargin: "40%" },
    );
    nearing.observe(picture);
    const element = h(".sheet", picture, overlay);
    picture.onload = () => {
      const size = [picture.naturalWidth / source.scale, picture.naturalHeight / source.scale];
      setSize(element, size);
      element.classList.add("drawn");
      if (sized++) return;
      // The pages that are not drawn yet are likelier to be like this one than to be A4.
      setSize(scroller, size);
      if (Math.abs(size[0] - A4[0]) > 1) fit(size[0]);
    };
    picture.onerror = () => fill(element, h("p.empty", t("pages.failed")));
    sheets.set(number, element);
    return [h(".sheet-label", h("span", t("pages", String(number)))), element];
  };
  const neighbour = (number, step) => {
    if (number < 1 || number > source.pages) return null;
    const add = () => {
      const [page, further] = [sheet(number), neighbour(number + step, step)];
      holder.replaceWith(...(step < 0 ? [further, ...page] : [...page, further]).filter(Boolean));
    };
    const holder = h(".neighbour", button(t("pages.show", String(number)), add, { kind: "small" }));
    return holder;
  };
  const setZoom = (wanted) => {
    const ratio = Math.min(ZOOM.most, Math.max(ZOOM.least, wanted)) / zoom;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = scroller;
    scroller.style.setProperty("--zoom", (zoom *= ratio));
    scroller.scrollTo(
      (scrollLeft + clientWidth / 2) * ratio - clientWidth / 2,
      (scrollTop + clientHeight / 2) * ratio - clientHeight / 2,
    );
  };
  /** The whole width of the page shows, since a column that was not read lies outside the outlines. */
  const fit = (width) => {
    setZoom(Math.min(ZOOM.mostAtFirst, (scroller.clientWidth - PIXELS_OF_PADDING) / width));
    if (shown) return shown.scrollIntoView({ block: "center", inline: "nearest" });
    const tops = boxed.filter((cell) => cell.page === numbers[0]).map((cell) => cell.bbox[1]);
    const above = tops.reduce((a, b) => Math.min(a, b), tops[0] ?? 0) - POINTS_ABOVE_TABLE;
    scroller.scrollTo(0, above > 0 ? sheets.get(numbers[0]).offsetTop + above * zoom : 0);
  };
  /** Marks what is no cell of the table, until the next cell is shown. */
  const mark = (number, boxes) => {
    const marks = boxes.map((box) => rectangle(box, { class: "marked" }));
    sheets.get(number)?.querySelector("g")?.append(...marks);
    return marks[0];
  };
  const markRest = async (cell) => {
    const isLast = !boxed.some((other) => other.page === cell.page && other.row >= cell.row + cell.rowspan);
    if (!isLast || !sheets.has(cell.page + 1)) return;
    const boxes = await get("rest", { file: source.file, page: cell.page, text: cell.text });
    if (shown === outlines.get(cell) && !scroller.querySelector(".marked")) mark(cell.page + 1, boxes);
  };

  fill(scroller, neighbour(numbers[0] - 1, -1), numbers.map(sheet), neighbour(numbers.at(-1) + 1, 1));
  const toggle = h("input", { type: "checkbox", checked: true });
  toggle.onchange = () => scroller.classList.toggle("unmarked", !toggle.checked);
  const text = h(".prose", { hidden: true });
  const toggleText = async () => {
    const middle = scroller.scrollTop + scroller.clientHeight / 2;
    const byNumber = [...sheets].sort(([a], [b]) => a - b);
    const [page] = byNumber.findLast(([, element]) => element.offsetTop <= middle) ?? byNumber[0];
    if (text.hidden) fill(text, prose((await get("text", { file: source.file, page })).text));
    [text.hidden, scroller.hidden] = [scroller.hidden, text.hidden];
  };
  const pane = h(
    ".card.pane.pages",
    h(
      ".head.row",
      h("h3.grow", t("pages.title")),
      boxed.length > 0 && h("label.row", toggle, t("pages.outlines")),
      button(t("pages.text"), toggleText, { kind: "small", title: t("prose.hint") }),
      button("", () => setZoom(zoom / ZOOM.step), { icon: "minus", kind: "small", title: t("pages.smaller") }),
      button("", () => setZoom(zoom * ZOOM.step), { icon: "plus", kind: "small", title: t("pages.larger") }),
    ),
    scroller,
    text,
  );
  whenPlaced(scroller, () => fit(A4[0]));

  pane.showCell = (cell) => {
    const rect = (shown = outlines.get(cell));
    markCurrent(scroller, rect);
    for (const old of scroller.querySelectorAll(".marked")) old.remove();
    if (!rect) return;
    markRest(cell);
    const [box, view] = [rect.getBoundingClientRect(), scroller.getBoundingClientRect()];
    const isInView = box.top >= view.top && box.bottom <= view.top + scroller.clientHeight;
    rect.scrollIntoView({ block: isInView ? "nearest" : "center", inline: "nearest" });
  };
  pane.showBoxes = (number, boxes) => {
    shown = mark(number, boxes);
    shown?.scrollIntoView({ block: "center", inline: "nearest" });
  };
  return pane;
}
