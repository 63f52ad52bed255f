import { fill, h } from '../core/dom.js';
import { number } from '../core/format.js';
import { button } from './controls.js';

const PAGE_ROWS = 100;

/**
 * A table that shows its rows a page at a time. Each column has a `title`, a function `cell` of
 * the row and its index, and perhaps a `class`.
 */
export function table(label, columns, rows, whenEmpty = 'Nothing here yet.') {
  const body = h('tbody');
  const range = h('span');
  const previous = button('Previous', () => show(start - PAGE_ROWS));
  const next = button('Next', () => show(start + PAGE_ROWS));
  const scroller = h('div.table-scroller', { tabindex: 0, role: 'group', 'aria-label': label },
    h('table',
      h('thead', h('tr', columns.map((column) => h('th', { scope: 'col', class: column.class }, column.title)))),
      body),
    rows.length === 0 && h('p.no-rows', whenEmpty));
  let start = 0;

  function show(first) {
    start = first;
    const page = rows.slice(start, start + PAGE_ROWS);
    fill(body, page.map((row, index) =>
      h('tr', columns.map((column) => h('td', { class: column.class }, column.cell(row, start + index))))));
    range.textContent = `${number(start + 1)}–${number(start + page.length)} of ${number(rows.length)}`;
    previous.disabled = start === 0;
    next.disabled = start + PAGE_ROWS >= rows.length;
    scroller.scrollTop = 0;
  }

  show(0);
  return h('div.table', scroller, rows.length > PAGE_ROWS && h('div.pager', range, previous, next));
}

/** The last column, for a row's buttons. */
export const actionColumn = (cell) => ({ title: h('span.hidden-label', 'Actions'), cell, class: 'row-actions' });

/** The result of a statement. */
export function resultTable(label, result) {
  const columns = result.columns.map((column, index) => ({
    title: [h('span', column.name), h('small', { title: column.type }, column.type)],
    class: column.numeric ? 'value numeric' : 'value',
    cell: (row) => row[index] ?? h('span.null', 'NULL'),
  }));
  const position = { title: '#', class: 'position', cell: (row, index) => number(index + 1) };
  return table(label, [position, ...columns], result.rows, 'No rows.');
}
