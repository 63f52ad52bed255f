// The tabs under a pipeline's graph.
import { get, path } from '../core/api.js';
import { h } from '../core/dom.js';
import { duration, time } from '../core/format.js';
import { sqlBlock } from '../sql/highlight.js';
import { named, status } from '../ui/layout.js';
import { empty } from '../ui/states.js';
import { table } from '../ui/table.js';
import { tabs } from '../ui/tabs.js';
import { datasetTable } from './datasets.js';

const MOST_EVENTS = 250;
const CAUSES = { API_CALL: 'Request', USER_ACTION: 'SQL statement', JOB_TASK: 'Schedule', RETRY_ON_FAILURE: 'Retry' };

const UPDATE_COLUMNS = [
  { title: 'Started', cell: (update) => time(update.created_millis), class: 'when' },
  { title: 'State', cell: (update) => status(update.state) },
  { title: 'Kind', cell: (update) => (update.validate_only ? 'Validation' : update.full_refresh ? 'Full refresh' : 'Refresh') },
  { title: 'Cause', cell: (update) => `${CAUSES[update.cause]}, ${update.started_by}` },
  { title: 'Took', cell: (update) => update.ended_millis > 0 && duration(update.ended_millis - update.created_millis), class: 'numeric' },
  { title: 'Error', cell: (update) => update.failure, class: 'prose' },
];

function lines(label, rows, show) {
  return table(label, [
    { title: 'Time', cell: (row) => time(row.timestamp ?? row.millis), class: 'when' },
    { title: 'Level', cell: (row) => status(row.level), class: 'when' },
    { title: 'Message', cell: (row) => show(row.message), class: 'prose' },
  ], rows);
}

async function events(id) {
  const page = await get(path`api/2.0/pipelines/${id}/events`, { max_results: MOST_EVENTS });
  return lines('Events', page.events ?? [], (message) => message);
}

async function logs(id) {
  try {
    return lines('Logs', (await get(path`console/pipelines/${id}/logs`)).lines, (message) => h('code', message));
  } catch (error) {
    if (error.status !== 403) throw error;
    return empty('lock', 'The logs are restricted', error.message);
  }
}

async function sources(id) {
  const { files } = await get(path`console/pipelines/${id}/sources`);
  return Promise.all(files.map(async (file) => [h('h3', named('terminal', file.path)), await sqlBlock(file.text)]));
}

/** Empty until `show` has been given the pipeline. */
export function activityTabs(id) {
  let pipeline;
  let bar;
  return {
    get element() {
      return bar.element;
    },
    show(current) {
      pipeline = current;
      bar?.reload();
      bar ??= tabs({
        Events: () => events(id),
        Updates: () => table('Updates', UPDATE_COLUMNS, pipeline.updates),
        Datasets: () => datasetTable(pipeline.datasets),
        Logs: () => logs(id),
        Source: () => sources(id),
      });
    },
  };
}
