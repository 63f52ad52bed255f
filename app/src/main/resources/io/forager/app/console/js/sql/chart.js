// One numeric column against another column, as bars or a line.
import { fill, h, svg } from '../core/dom.js';
import { number } from '../core/format.js';
import { field, select } from '../ui/controls.js';
import { empty } from '../ui/states.js';

const MOST_POINTS = { bar: 100, line: 2000 };
const MARGIN = { left: 64, right: 24, top: 16, bottom: 32 };
const LABEL_WIDTH = 90;
const CHARACTER_WIDTH = 7;
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 4 });

/** Round values that span the data, and zero. */
function ticks(values) {
  const low = Math.min(0, ...values);
  const high = Math.max(0, ...values);
  const rough = (high / 6 - low / 6) || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(2, Math.ceil(high / step) - first + 1) }, (unused, index) => (first + index) * step);
}

function plot(kind, points, label, width, height) {
  const marks = ticks(points.map((point) => point.value));
  const band = (width - MARGIN.left - MARGIN.right) / points.length;
  const x = (index) => MARGIN.left + band * (index + 0.5);
  const y = (value) => MARGIN.top + (height - MARGIN.top - MARGIN.bottom) * ((marks.at(-1) - value) / (marks.at(-1) - marks[0]));
  const every = Math.ceil(LABEL_WIDTH / band);
  const room = Math.floor((every * band) / CHARACTER_WIDTH) - 1;
  const tip = (point) => svg('title', `${point.name}: ${point.text}`);
  const thickness = Math.min(72, band * 0.7);
  const bar = (point, index) => svg('rect.mark', {
    x: x(index) - thickness / 2, y: y(Math.max(0, point.value)), width: thickness, height: Math.abs(y(point.value) - y(0)), rx: 3,
  }, tip(point));
  const dot = (point, index) => svg('circle.mark', { cx: x(index), cy: y(point.value), r: band > 10 ? 3.5 : 1 }, tip(point));
  return svg('svg', { width, height, role: 'img', 'aria-label': label },
    marks.map((mark) => [
      svg('line.grid', { x1: MARGIN.left, x2: width - MARGIN.right, y1: y(mark), y2: y(mark) }),
      svg('text', { x: MARGIN.left - 10, y: y(mark) + 4, 'text-anchor': 'end' }, compact.format(mark)),
    ]),
    kind === 'line' && svg('polyline.line', { points: points.map((point, index) => `${x(index)},${y(point.value)}`).join(' ') }),
    points.map(kind === 'bar' ? bar : dot),
    points.map(({ name }, index) => index % every === 0 &&
      svg('text', { x: x(index), y: height - 10, 'text-anchor': 'middle' }, name.length > room ? `${name.slice(0, room - 1)}…` : name)));
}

export function chartPanel({ columns, rows }) {
  const choices = columns.map((column, index) => [String(index), column.name]);
  const numeric = choices.filter(([index]) => columns[index].numeric);
  if (numeric.length === 0) return empty('alert', 'Nothing to draw', 'A chart needs a numeric column.');
  const kind = select([['bar', 'Bars'], ['line', 'Line']], rows.length > MOST_POINTS.bar ? 'line' : 'bar', { onchange: draw });
  const across = select(choices, String(columns.findIndex((column) => !column.numeric)), { onchange: draw });
  const up = select(numeric, numeric.at(-1)[0], { onchange: draw });
  const note = h('span.muted');
  const area = h('div.chart');

  function draw() {
    const all = rows
      .map((row) => ({ name: row[across.value] ?? 'NULL', text: row[up.value], value: parseFloat(row[up.value]) }))
      .filter((point) => Number.isFinite(point.value));
    const points = all.slice(0, MOST_POINTS[kind.value]);
    note.textContent = points.length < rows.length ? `Shows ${number(points.length)} of ${number(rows.length)} rows` : '';
    const label = `Chart of ${columns[up.value].name} by ${columns[across.value].name}`;
    fill(area, points.length > 0 && area.clientWidth > 0 && plot(kind.value, points, label, area.clientWidth, area.clientHeight));
  }

  new ResizeObserver(draw).observe(area);
  return [h('div.toolbar.inline-fields', field('Type', kind), field('X axis', across), field('Y axis', up), note), area];
}
