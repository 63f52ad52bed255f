// What a statement gave: as a table, a chart and a plan.
import { h } from '../core/dom.js';
import { count, duration } from '../core/format.js';
import { button } from '../ui/controls.js';
import { empty } from '../ui/states.js';
import { resultTable } from '../ui/table.js';
import { tabs } from '../ui/tabs.js';
import { chartPanel } from './chart.js';
import { isExplain, planPanel } from './plan.js';

const RELEASE_MILLIS = 60_000;

async function download(session, statement, result) {
  const file = result.truncated ? await session.csv(statement) : new Blob([result.csv], { type: 'text/csv' });
  const href = URL.createObjectURL(file);
  h('a', { href, download: 'result.csv' }).click();
  setTimeout(() => URL.revokeObjectURL(href), RELEASE_MILLIS);
}

export function resultView(session, statement, result) {
  const took = duration(result.millis);
  if (result.columns.length === 0) {
    return empty('check', 'Done', result.rows_written > 0 ? `Wrote ${count(result.rows_written, 'row')} in ${took}.` : `It took ${took}.`);
  }
  const extra = h('div.actions',
    h('span.muted', { role: 'status' }, `${result.truncated ? 'First ' : ''}${count(result.rows.length, 'row')} · ${took}`),
    button('Download CSV', () => download(session, statement, result), {
      icon: 'download',
      title: result.truncated && 'Runs the query again, for all of its rows',
    }));
  return tabs({
    Results: () => resultTable('Result rows', result),
    Chart: () => chartPanel(result),
    Plan: () => planPanel(session, statement, result),
  }, { first: isExplain(statement) && 'Plan', extra }).element;
}
