// The page of a table, view or dataset.
import { get } from '../core/api.js';
import { h } from '../core/dom.js';
import { words } from '../core/format.js';
import { query, quote } from '../core/query.js';
import { href } from '../core/routes.js';
import { sqlBlock } from '../sql/highlight.js';
import { openInEditor } from '../sql/page.js';
import { button } from '../ui/controls.js';
import { badge, facts, named, pageHeader } from '../ui/layout.js';
import { empty } from '../ui/states.js';
import { resultTable, table } from '../ui/table.js';
import { tabs } from '../ui/tabs.js';
import { grantsPanel } from './grants.js';
import { lineagePanel } from './lineage.js';
import { DATASET_ICONS, trailTo } from './names.js';

const SAMPLE_ROWS = 100;
const HISTORY_ROWS = 1000;
const FORMATS = { parquet: 'Parquet', orc: 'ORC', avro: 'Avro', json: 'JSON', csv: 'CSV', lazysimple: 'Text' };

/** Takes apart the sections of DESCRIBE FORMATTED. */
function described(rows) {
  const detailsAt = rows.findLastIndex(([name, type]) => name === '# Detailed Table Information' && !type);
  const columnsEnd = rows.findIndex(([, type]) => !type);
  return {
    columns: rows.slice(0, columnsEnd).map(([name, type, comment]) => ({ name, type, comment })),
    keys: rows.slice(columnsEnd + 2, Math.max(0, detailsAt - 1)).map(([name]) => name),
    details: new Map(rows.slice(detailsAt + 1)),
  };
}

function columnsPanel({ columns, keys, details }) {
  const marks = ({ name }) => [
    keys.includes(name) && badge('Partition key'),
    details.has(`Mask of ${name}`) && h('span.badge.warn', `Mask: ${details.get(`Mask of ${name}`)}`),
  ];
  return table('Columns', [
    { title: 'Column', cell: (column) => h('span.with-badges', h('strong', column.name), marks(column)) },
    { title: 'Type', cell: (column) => h('code', column.type) },
    { title: 'Comment', cell: (column) => column.comment, class: 'prose' },
  ], columns);
}

async function partitionsPanel(name, keys) {
  if (keys.length === 0) return empty('folder', 'Not partitioned');
  const result = await query(`SHOW PARTITIONS ${name}`);
  return [
    table('Partitions', [{ title: 'Partition', cell: ([partition]) => named('folder', partition) }], result.rows, 'No partitions.'),
    result.truncated && h('p.muted', 'There are more. Find them with SHOW PARTITIONS.'),
  ];
}

async function historyPanel(name) {
  const { rows } = await query(`DESCRIBE HISTORY ${name} LIMIT ${HISTORY_ROWS}`);
  return table('History', ['Version', 'Time', 'Principal', 'Operation'].map((title, index) => ({ title, cell: (row) => row[index] })), rows);
}

function pipelineLink({ kind, pipeline_id: id }) {
  if (!kind) return null;
  return id ? h('a', { href: href('pipelines', id) }, 'Open pipeline') : named('lock', 'Pipeline not available');
}

export async function tableDetails(path) {
  const name = quote(...path);
  const [description, lineage] = await Promise.all([
    query(`DESCRIBE FORMATTED ${name}`),
    get('console/lineage', { catalog: path[0], schema: path[1], table: path[2] }),
  ]);
  const found = described(description.rows);
  const { details } = found;
  const isView = details.has('View Text') && !lineage.kind;
  const kind = words(lineage.kind ?? (isView ? 'VIEW' : `${details.get('Type')} table`));
  const icon = DATASET_ICONS[lineage.kind] ?? (isView ? 'view' : 'table');
  const serde = details.get('Serde Library')?.toLowerCase() ?? '';
  const sample = `SELECT * FROM ${name} LIMIT ${SAMPLE_ROWS}`;
  return [
    pageHeader({
      title: path[2], icon, trail: trailTo(path), beside: badge(kind), text: details.get('Comment'),
      actions: button('Query', () => openInEditor(`${sample};`), { icon: 'terminal' }),
    }),
    h('div.summary', facts([
      ['Owner', details.get('Owner')],
      ['Format', !isView && Object.entries(FORMATS).find(([word]) => serde.includes(word))?.[1]],
      ['Size', details.get('Statistics')],
      ['Row filter', details.get('Row Filter')],
      ['Pipeline', pipelineLink(lineage)],
    ])),
    tabs({
      Columns: () => columnsPanel(found),
      'Sample rows': async () => resultTable('Sample rows', await query(sample)),
      Partitions: () => partitionsPanel(name, found.keys),
      Storage: () => h('div.card', facts([...details])),
      Definition: async () => sqlBlock((await query(`SHOW CREATE TABLE ${name}`)).rows.join('\n')),
      History: () => historyPanel(name),
      Grants: (reload) => grantsPanel(path, reload),
      Lineage: () => lineagePanel(path, kind, icon, lineage),
    }).element,
  ];
}
