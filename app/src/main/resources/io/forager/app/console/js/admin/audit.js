// The audit trail, from system.access.audit.
import { fill, h } from '../core/dom.js';
import { count } from '../core/format.js';
import { query, records } from '../core/query.js';
import { field, input, select, submitButton } from '../ui/controls.js';
import { pageHeader, status } from '../ui/layout.js';
import { empty, loading } from '../ui/states.js';
import { table } from '../ui/table.js';

const MOST_RECORDS = 1000;
const PERIODS = [['1', 'Last hour'], ['24', 'Last day'], ['168', 'Last week'], ['2160', 'Last 90 days']];
const OUTCOMES = [['', 'Any'], ['ALLOWED', 'Allowed'], ['DENIED', 'Denied']];

const COLUMNS = [
  { title: 'Time', cell: (row) => row.event_time.slice(0, 19), class: 'when' },
  { title: 'Principal', cell: (row) => [h('strong', row.principal), row.authenticated === 'false' && h('span.muted', ' (claimed)')] },
  { title: 'Action', cell: (row) => [h('code', row.action), row.occurrences !== '1' && h('span.muted', ` ×${row.occurrences}`)] },
  { title: 'Object', cell: (row) => row.object_name, class: 'prose wide' },
  { title: 'Outcome', cell: (row) => status(row.outcome) },
  { title: 'Detail', cell: (row) => row.detail, class: 'prose muted' },
];

async function trail(hours, outcome, text) {
  try {
    const rows = records(await query(`
      SELECT * FROM system.access.audit
      WHERE event_time > now() - INTERVAL ${Number(hours)} HOURS AND ? IN ('', outcome)
        AND contains(lower(concat_ws(' ', principal, action, object_name, detail)), lower(?))
      ORDER BY event_time DESC LIMIT ${MOST_RECORDS}`, [outcome, text]));
    return [
      table('Audit records', COLUMNS, rows, 'No record matches.'),
      rows.length === MOST_RECORDS && h('p.muted', `These are the newest ${count(MOST_RECORDS, 'record')}. Narrow the search for others.`),
    ];
  } catch (error) {
    if (error.status !== 403) throw error;
    return empty('lock', 'You may not read the audit trail', error.message);
  }
}

export function auditPage() {
  const results = h('div.contents');
  const text = input({ type: 'search', placeholder: 'Principal, action or object' });
  const outcome = select(OUTCOMES, '', { onchange: search });
  const period = select(PERIODS, '24', { onchange: search });

  function search(event) {
    event?.preventDefault();
    fill(results, loading(() => trail(period.value, outcome.value, text.value.trim())));
  }

  search();
  return h('div.page',
    pageHeader({ title: 'Audit', text: 'Every change, refusal and sign-in, and every read of a governed table.' }),
    h('form.toolbar.inline-fields', { onsubmit: search }, field('Containing', text), field('Outcome', outcome), field('Period', period), submitButton('Search')),
    results);
}
