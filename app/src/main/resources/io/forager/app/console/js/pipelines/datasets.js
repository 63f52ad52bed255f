// A pipeline's datasets: as a graph, and as a table.
import { filesCard, tableCard } from '../catalog/lineage.js';
import { DATASET_ICONS, linkTo } from '../catalog/names.js';
import { h } from '../core/dom.js';
import { count, number, words } from '../core/format.js';
import { card, graph } from '../ui/graph.js';
import { icon } from '../ui/icons.js';
import { badge, named, status, tone } from '../ui/layout.js';
import { empty } from '../ui/states.js';
import { table } from '../ui/table.js';

const idOf = (name) => name.join('.');

function stateMark(state) {
  const symbol = state === 'RUNNING' ? h('span.spinner') : icon(['COMPLETED', 'UNCHANGED'].includes(state) ? 'check' : 'alert');
  return h('span.state', { role: 'img', 'aria-label': words(state), title: words(state) }, symbol);
}

function rowCounts(refresh) {
  if (!refresh) return 'Not refreshed yet';
  const dropped = refresh.violations.filter((each) => each.dropped && each.rows > 0);
  const change = {
    COMPLETED: dropped.length === 1 ? `${number(dropped[0].rows)} dropped` : `${number(refresh.rows_written)} written`,
    UNCHANGED: 'up to date',
  }[refresh.state] ?? refresh.state.toLowerCase();
  return refresh.rows < 0 ? change : `${count(refresh.rows, 'row')} · ${change}`;
}

function datasetCard({ name, kind, unpublished, refresh }) {
  return card({
    icon: DATASET_ICONS[kind],
    kind: words(unpublished ? `PRIVATE_${kind}` : kind),
    title: name[2],
    detail: rowCounts(refresh),
    mark: refresh && stateMark(refresh.state),
    tone: refresh?.state === 'UNCHANGED' ? 'good' : tone(refresh?.state),
    href: !unpublished && refresh?.rows >= 0 && linkTo(name),
  });
}

export function datasetGraph(datasets) {
  if (datasets.length === 0) return empty('pipeline', 'No graph yet', 'The first update finds the datasets, and the order to refresh them in.');
  const nodes = new Map();
  const addSource = (id, makeCard) => {
    if (!nodes.has(id)) nodes.set(id, { id, inputs: [], card: makeCard() });
    return id;
  };
  for (const dataset of datasets) {
    const inputs = [
      ...dataset.inputs.map((name) => addSource(idOf(name), () => tableCard(name, 'Source'))),
      ...dataset.paths.map((location) => addSource(location, () => filesCard(location))),
    ];
    nodes.set(idOf(dataset.name), { id: idOf(dataset.name), inputs, card: datasetCard(dataset) });
  }
  return graph('Pipeline graph', [...nodes.values()]);
}

const expectation = ({ expectation: name, rows, dropped }) =>
  (rows > 0 ? h('span.badge.warn', `${name}: ${number(rows)} ${dropped ? 'dropped' : 'failed'}`) : badge(`${name}: met`));

export function datasetTable(datasets) {
  const figure = (title, key) => ({ title, class: 'numeric', cell: ({ refresh }) => refresh?.[key] >= 0 && number(refresh[key]) });
  return table('Datasets', [
    { title: 'Dataset', cell: ({ kind, name }) => named(DATASET_ICONS[kind], idOf(name)) },
    { title: 'State', cell: ({ refresh }) => refresh && status(refresh.state) },
    figure('Rows', 'rows'),
    figure('Rows written', 'rows_written'),
    figure('Files read', 'files_read'),
    { title: 'Expectations', cell: ({ refresh }) => h('span.with-badges', refresh?.violations.map(expectation)) },
  ], datasets, 'The first update finds the datasets.');
}
