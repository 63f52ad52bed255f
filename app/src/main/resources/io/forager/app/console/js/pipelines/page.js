// "Jobs & Pipelines": the list, and the way to the pages of one pipeline.
import { get } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { ago, time, words } from '../core/format.js';
import { poll } from '../core/poll.js';
import { go, href } from '../core/routes.js';
import { button, searchBox } from '../ui/controls.js';
import { named, pageHeader, status, tone } from '../ui/layout.js';
import { empty } from '../ui/states.js';
import { table } from '../ui/table.js';
import { pipelineDetails } from './details.js';
import { settingsPage } from './settings.js';

const PAUSE_MILLIS = 5000;

export function pipelinesPage([id, part], signal) {
  if (!id) return listPage(signal);
  if (id === 'new') return settingsPage(null);
  return part === 'settings' ? settingsPage(id) : pipelineDetails(id, signal);
}

async function listPipelines() {
  const all = [];
  let token;
  do {
    const page = await get('api/2.0/pipelines', { max_results: 100, page_token: token });
    all.push(...(page.statuses ?? []).map((each) => ({ latest_updates: [], ...each })));
    token = page.next_page_token;
  } while (token);
  return all;
}

function recentUpdates({ latest_updates: updates }) {
  const states = updates.map((update) => update.state).reverse();
  return h('span.runs', { role: 'img', 'aria-label': states.map(words).join(', ') || 'None' },
    states.map((state) => h('span', { class: tone(state), title: words(state) })));
}

const COLUMNS = [
  { title: 'Name', cell: (row) => h('a', { href: href('pipelines', row.pipeline_id) }, named('pipeline', row.name)), class: 'prose' },
  { title: 'Last update', cell: (row) => status(row.latest_updates[0]?.state ?? 'NEVER_RUN') },
  { title: 'Started', cell: ({ latest_updates: [last] }) => last && h('span', { title: time(last.creation_time) }, ago(last.creation_time)) },
  { title: 'Recent updates', cell: recentUpdates },
  { title: 'Run as', cell: (row) => row.run_as_user_name },
  { title: 'Creator', cell: (row) => row.creator_user_name },
];

async function listPage(signal) {
  const list = h('div.contents');
  let pipelines;
  let wanted = '';

  function draw() {
    const matches = pipelines.filter((each) => each.name.toLowerCase().includes(wanted));
    fill(list, pipelines.length > 0
      ? table('Pipelines', COLUMNS, matches, 'No pipeline matches.')
      : empty('pipeline', 'No pipelines yet', 'A pipeline keeps materialized views and streaming tables fresh. Those that you create, or that are shared with you, appear here.'));
  }

  await poll(signal, listPipelines, () => PAUSE_MILLIS, (found) => {
    pipelines = found;
    draw();
  });
  return h('div.page',
    pageHeader({ title: 'Jobs & Pipelines', actions: button('Create pipeline', () => go('pipelines', 'new'), { icon: 'plus', kind: 'primary' }) }),
    searchBox('Filter by name', (text) => {
      wanted = text;
      draw();
    }),
    list);
}
