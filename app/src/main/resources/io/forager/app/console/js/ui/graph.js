// Draws nodes as cards, with arrows between them.
import { h, svg } from '../core/dom.js';
import { iconButton } from './controls.js';
import { layOut } from './graph-layout.js';
import { icon } from './icons.js';

const MARGIN = 28;
const ARROW = 7;
const SMALLEST_FIT = 0.7;

/** A card's `length` lies along the flow, and its `breadth` across it. */
const ACROSS = { length: 216, breadth: 84, layerGap: 56, slotGap: 24, point: (along, across) => [along, across] };
const UPWARD = { length: 68, breadth: 300, layerGap: 32, slotGap: 24, point: (along, across) => [across, along] };

/** A node's content. With an `href` it is a link, and with `onclick` a button. */
export function card({ icon: iconName, kind, title, detail, mark, tone, ...attributes }) {
  const tag = attributes.href ? 'a' : attributes.onclick ? 'button' : 'div';
  return h(`${tag}.node`, { class: tone, ...attributes },
    h('span.node-kind', iconName && icon(iconName), h('span', kind), mark),
    title && h('strong', { title }, title),
    detail && h('span.node-detail', { title: detail }, detail));
}

/** Each node has an `id`, the ids of its `inputs` and a `card`. Rows flow right, or else `upward`. */
export function graph(label, nodes, { upward = false } = {}) {
  const shape = upward ? UPWARD : ACROSS;
  const { places, edges, layers, slots } = layOut(new Map(nodes.map((node) => [node.id, node.inputs])));
  const along = ({ layer }) => MARGIN + (upward ? layer : layers - 1 - layer) * (shape.length + shape.layerGap);
  const across = ({ slot }) => MARGIN + slot * (shape.breadth + shape.slotGap);
  const [width, height] = shape.point(
    2 * MARGIN + layers * (shape.length + shape.layerGap) - shape.layerGap,
    2 * MARGIN + slots * (shape.breadth + shape.slotGap) - shape.slotGap);

  function arrow(route) {
    const forward = upward ? -1 : 1;
    const entry = (place) => along(place) + (upward ? shape.length : 0);
    const exit = (place) => entry(place) + forward * shape.length;
    const at = (position, place, offset = 0) => shape.point(position, across(place) + shape.breadth / 2 + offset).join(' ');
    const line = route.slice(1).map((to, index) => {
      const from = route[index];
      const middle = (exit(from) + entry(to)) / 2;
      return `L${at(exit(from), from)}C${at(middle, from)} ${at(middle, to)} ${at(entry(to) - forward * ARROW, to)}`;
    });
    const end = route.at(-1);
    const base = entry(end) - forward * ARROW;
    return [
      svg('path.edge', { d: `M${at(exit(route[0]), route[0])}${line.join('')}` }),
      svg('path.arrowhead', { d: `M${at(entry(end), end)}L${at(base, end, 4)}L${at(base, end, -4)}z` }),
    ];
  }

  const [cardWidth, cardHeight] = shape.point(shape.length, shape.breadth);
  const cards = nodes.filter((node) => places.has(node.id)).map((node) => {
    const [left, top] = shape.point(along(places.get(node.id)), across(places.get(node.id)));
    Object.assign(node.card.style, { left: `${left}px`, top: `${top}px`, width: `${cardWidth}px`, height: `${cardHeight}px` });
    return node.card;
  });
  const canvas = h('div.canvas', { style: { width: `${width}px`, height: `${height}px` } },
    svg('svg', { width, height, 'aria-hidden': 'true' }, edges.map(arrow)), cards);
  return zoomable(label, canvas, width, height);
}

function zoomable(label, canvas, width, height) {
  const viewport = h('div.viewport', { tabindex: 0, role: 'group', 'aria-label': label }, canvas);
  let scale = 1;
  const zoom = (wanted) => {
    scale = Math.min(1.5, Math.max(0.2, wanted));
    canvas.style.zoom = scale;
  };
  const fitting = new ResizeObserver(() => {
    if (viewport.clientWidth === 0) return;
    zoom(Math.max(SMALLEST_FIT, Math.min(1, viewport.clientWidth / width, viewport.clientHeight / height)));
    viewport.scrollLeft = (viewport.scrollWidth - viewport.clientWidth) / 2;
    fitting.disconnect();
  });
  fitting.observe(viewport);
  return h('div.graph', viewport,
    h('div.zoom', iconButton('minus', 'Zoom out', () => zoom(scale / 1.2)), iconButton('plus', 'Zoom in', () => zoom(scale * 1.2))));
}
