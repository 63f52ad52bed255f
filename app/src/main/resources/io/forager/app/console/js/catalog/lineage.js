// A table between what pipelines make it from and what they make of it.
import { card, graph } from '../ui/graph.js';
import { empty } from '../ui/states.js';
import { linkTo } from './names.js';

/** A table that is only read here, by its path. */
export const tableCard = (path, kind) =>
  card({ icon: 'table', kind, title: path[2], detail: path.slice(0, 2).join('.'), href: linkTo(path), tone: 'outside' });

export const filesCard = (location) =>
  card({ icon: 'folder', kind: 'Files', title: location.split('/').findLast(Boolean), detail: location, tone: 'outside' });

export function lineagePanel(path, kind, icon, { upstream, paths, downstream }) {
  if (upstream.length + paths.length + downstream.length === 0) {
    return empty('pipeline', 'No lineage to show', 'The tables that pipelines make this one from, or make of it, appear here if you may see them.');
  }
  const sources = [...upstream.map((each) => tableCard(each, 'Upstream')), ...paths.map(filesCard)]
    .map((content, index) => ({ id: `up${index}`, inputs: [], card: content }));
  const self = {
    id: 'self',
    inputs: sources.map((source) => source.id),
    card: card({ icon, kind, title: path[2], detail: path.slice(0, 2).join('.'), tone: 'good' }),
  };
  const readers = downstream.map((each, index) => ({ id: `down${index}`, inputs: ['self'], card: tableCard(each, 'Downstream') }));
  return graph('Lineage graph', [...sources, self, ...readers]);
}
