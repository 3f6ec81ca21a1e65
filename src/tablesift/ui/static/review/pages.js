// Pictures of PDF pages with a table's cells outlined. Boxes are in points; `--zoom` is the pixels to a point.

import { button, fill, h, markCurrent, svg } from "../dom.js";
import { address } from "../server.js";
import { t } from "../wording.js";

const A4 = [595, 842];
const POINTS_BESIDE_TABLE = 16;
const POINTS_ABOVE_TABLE = 110;
const PIXELS_OF_PADDING = 24;
const ZOOM = { least: 0.4, mostAtFirst: 1.5, most: 4, step: 1.25 };

function setSize(element, [width, height]) {
  element.style.setProperty("--width", width);
  element.style.setProperty("--height", height);
}

export function pagesPane(source, numbers, cells = [], onCell = null) {
  const boxed = cells.filter((cell) => cell.bbox);
  const outlines = new Map();
  const sheets = new Map();
  const scroller = h(".sheets");
  let zoom = 1;
  setSize(scroller, A4);

  const outline = (cell) => {
    const [x, y, right, bottom] = cell.bbox;
    const rect = svg("rect", { x, y, width: right - x, height: bottom - y });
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
      if (number !== numbers[0] || scroller.querySelector(".current")) return;
      // The pages that are not drawn yet are likelier to be like this one than to be A4.
      setSize(scroller, size);
      if (Math.abs(size[0] - A4[0]) > POINTS_BESIDE_TABLE) fit(size[0]);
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
  /** The table fills the width, since the margins of a page show nothing. */
  const fit = (width) => {
    const first = boxed.filter((cell) => cell.page === numbers[0]).map((cell) => cell.bbox);
    const edge = (side, pick, otherwise) =>
      first.length ? first.map((box) => box[side]).reduce((a, b) => pick(a, b)) : otherwise;
    const [left, top, right] = [
      edge(0, Math.min, POINTS_BESIDE_TABLE),
      edge(1, Math.min, 0),
      edge(2, Math.max, width - POINTS_BESIDE_TABLE),
    ];
    const room = scroller.clientWidth - (first.length ? 0 : PIXELS_OF_PADDING);
    setZoom(Math.min(ZOOM.mostAtFirst, room / (right - left + 2 * POINTS_BESIDE_TABLE)));
    const { offsetLeft, offsetTop } = sheets.get(numbers[0]);
    const above = top > POINTS_ABOVE_TABLE ? offsetTop + (top - POINTS_ABOVE_TABLE) * zoom : 0;
    scroller.scrollTo(offsetLeft + ((left + right) / 2) * zoom - scroller.clientWidth / 2, above);
  };

  fill(scroller, neighbour(numbers[0] - 1, -1), numbers.map(sheet), neighbour(numbers.at(-1) + 1, 1));
  const toggle = h("input", { type: "checkbox", checked: true });
  toggle.onchange = () => scroller.classList.toggle("unmarked", !toggle.checked);
  const pane = h(
    ".card.pane.pages",
    h(
      ".head.row",
      h("h3.grow", t("pages.title")),
      boxed.length > 0 && h("label.row", toggle, t("pages.outlines")),
      button("", () => setZoom(zoom / ZOOM.step), { icon: "minus", kind: "small", title: t("pages.smaller") }),
      button("", () => setZoom(zoom * ZOOM.step), { icon: "plus", kind: "small", title: t("pages.larger") }),
    ),
    scroller,
  );
  // Its width is known only once it is on the screen.
  const placed = new ResizeObserver(() => {
    placed.disconnect();
    fit(A4[0]);
  });
  placed.observe(scroller);

  pane.showCell = (cell) => {
    const rect = outlines.get(cell);
    markCurrent(scroller, rect);
    if (!rect) return;
    const [box, view] = [rect.getBoundingClientRect(), scroller.getBoundingClientRect()];
    const isInView = box.top >= view.top && box.bottom <= view.top + scroller.clientHeight;
    rect.scrollIntoView({ block: isInView ? "nearest" : "center", inline: "nearest" });
  };
  return pane;
}
