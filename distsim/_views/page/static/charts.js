// What the three charts share: a frame, scales, axes, and labels that do not overlap.

import { svg } from "./dom.js";

const LETTER_WIDTH = 7; // pixels, roughly
const LABEL_HEIGHT = 14;
const LABEL_GAP = 6;

export function chart(label, width, height, ...children) {
  const size = { viewBox: `0 0 ${width} ${height}`, style: `max-width: ${width}px` };
  return svg("svg", { class: "ds-chart", role: "group", "aria-label": label, ...size }, children);
}

export function scale([low, high], [start, end]) {
  return (value) => start + ((value - low) / (high - low || 1)) * (end - start);
}

/** About five round numbers, from 0 to just past `largest`. */
export function roundTicks(largest) {
  const rough = (largest || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  return Array.from({ length: Math.ceil((largest || 1) / step) + 1 }, (_, number) => number * step);
}

export function gridLine(x1, y1, x2, y2) {
  return svg("line", { class: "ds-grid", x1, y1, x2, y2 });
}

export function axisText(x, y, anchor, text, isUpright = false) {
  const transform = isUpright && `rotate(-90 ${x} ${y})`;
  return svg("text", { class: "ds-axis", x, y, "text-anchor": anchor, transform }, text);
}

function widthOf(text) {
  const nWide = text.match(/[\u2e80-\ud7ff]/g)?.length ?? 0; // as Chinese and Korean letters are
  return LETTER_WIDTH * (text.length + nWide);
}

function overlap(one, other) {
  const isSideBySide = one.left > other.left + other.width || other.left > one.left + one.width;
  return !isSideBySide && Math.abs(one.y - other.y) < LABEL_HEIGHT;
}

/** A label beside each point for which there is room. Earlier points choose first. */
export function placedLabels(points, [start, end]) {
  const taken = [];
  return points.flatMap((point) => {
    const width = widthOf(point.text);
    const sides = [point.x + LABEL_GAP, point.x - LABEL_GAP - width];
    const places = [4, -8, 16].flatMap((drop) => sides.map((left) => ({ left, y: point.y + drop, width })));
    const fits = (place) => place.left >= start && place.left + width <= end;
    const free = places.find((place) => fits(place) && !taken.some((other) => overlap(place, other)));
    if (!free) {
      return [];
    }
    taken.push(free);
    const isRight = free.left > point.x;
    const position = {
      x: isRight ? free.left : free.left + width,
      y: free.y,
      "text-anchor": isRight ? "start" : "end",
    };
    return svg("text", { class: `ds-label ${point.kind ?? ""}`, onclick: point.onclick, ...position }, point.text);
  });
}
