// One pipeline, kept current while its updates run.
import { get, path, post, send } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { time } from '../core/format.js';
import { poll } from '../core/poll.js';
import { go, href } from '../core/routes.js';
import { button, iconButton } from '../ui/controls.js';
import { confirmDialog } from '../ui/dialog.js';
import { facts, pageHeader, status } from '../ui/layout.js';
import { empty, failure, toast } from '../ui/states.js';
import { activityTabs } from './activity.js';
import { datasetGraph } from './datasets.js';
import { LEVELS, shareDialog } from './share.js';

const ACTIVE_MILLIS = 500;
const IDLE_MILLIS = 3000;

const isActive = (pipeline) => pipeline.updates[0]?.ended_millis === 0;
const holds = (pipeline, level) => Object.keys(LEVELS).indexOf(pipeline.level) >= Object.keys(LEVELS).indexOf(level);
const isRefusal = (error) => error.status === 403 || error.status === 404;

const notAvailable = () => empty('lock', 'Pipeline not available', 'It has been deleted, or it is not shared with you.');

function trigger({ continuous, schedule }) {
  if (continuous) return 'Continuous';
  if (!schedule) return 'On request';
  return schedule.cron ? `${schedule.cron} (${schedule.zone})` : `Every ${schedule.every_seconds / 60} min`;
}

function summary(id, pipeline) {
  return [h('h2', 'Details'), facts([
    ['Owner', pipeline.owner ?? 'None'],
    ['Run as', pipeline.run_as ?? 'None'],
    ['Target', h('a', { href: href('catalog', ...pipeline.target.split('.')) }, pipeline.target)],
    ['Trigger', trigger(pipeline)],
    ['Next', pipeline.due_millis > 0 && time(pipeline.due_millis)],
    ['You', LEVELS[pipeline.level]],
    ['ID', h('code', id)],
  ])];
}

function actions(id, pipeline, refresh) {
  const url = path`api/2.0/pipelines/${id}`;
  const call = async (route, body) => {
    await post(`${url}/${route}`, body);
    await refresh();
  };
  const remove = () => confirmDialog('Delete this pipeline?', `${pipeline.name} is deleted, and its datasets are dropped.`, 'Delete', async () => {
    await send('DELETE', url);
    toast(`Deleted ${pipeline.name}`);
    go('pipelines');
  });
  const refreshFully = () => confirmDialog('Refresh fully?',
    'Each streaming table is cleared and reads its sources again. Rows whose source files are gone do not come back.',
    'Start full refresh', () => call('updates', { full_refresh: true }));
  const mayRun = holds(pipeline, 'CAN_RUN');
  const mayManage = holds(pipeline, 'CAN_MANAGE');
  const forRunners = { disabled: !mayRun, title: !mayRun && 'This takes Can Run' };
  return [
    mayManage && iconButton('trash', 'Delete pipeline', remove),
    mayManage && !pipeline.standalone && button('Edit', () => go('pipelines', id, 'settings'), { icon: 'edit' }),
    mayManage && button('Share', () => shareDialog(id, pipeline.name, refresh), { icon: 'share' }),
    mayRun && button('Full refresh', refreshFully, { icon: 'refresh', disabled: isActive(pipeline) }),
    isActive(pipeline)
      ? button('Stop', () => call('stop'), { icon: 'stop', kind: 'danger', ...forRunners })
      : button('Start', () => call('updates'), { icon: 'play', kind: 'primary', ...forRunners }),
  ];
}

export async function pipelineDetails(id, signal) {
  const page = h('div.page.pipeline-page');
  const [header, problem] = [h('div'), h('div.contents')];
  const drawing = h('div.graph-holder');
  const side = h('aside.card');
  const top = h('div.pipeline-top', drawing, side);
  let activity;
  let drawn;
  let refresh;

  function drawHeader(pipeline) {
    const focused = [...header.querySelectorAll('button')].indexOf(document.activeElement);
    fill(header, pageHeader({
      title: pipeline.name,
      icon: 'pipeline',
      trail: [['Jobs & Pipelines', href('pipelines')]],
      beside: h('span', { role: 'status' }, status(pipeline.updates[0]?.state ?? 'NEVER_RUN')),
      actions: actions(id, pipeline, () => refresh()),
    }));
    header.querySelectorAll('button')[focused]?.focus();
  }

  function draw(pipeline) {
    drawHeader(pipeline);
    const cause = pipeline.updates[0]?.state === 'FAILED' && pipeline.updates[0].failure;
    fill(problem, cause ? failure({ message: cause }) : null);
    fill(side, summary(id, pipeline));
    const datasets = JSON.stringify(pipeline.datasets);
    if (datasets !== drawn) fill(drawing, datasetGraph(pipeline.datasets));
    drawn = datasets;
    activity ??= activityTabs(id);
    activity.show(pipeline);
    if (!page.contains(top)) fill(page, header, problem, top, activity.element);
  }

  const lost = (error) => (isRefusal(error) ? fill(page, notAvailable()) : fill(problem, failure(error)));
  try {
    refresh = await poll(signal, () => get(path`console/pipelines/${id}`), (now) => (isActive(now) ? ACTIVE_MILLIS : IDLE_MILLIS), draw, lost);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    lost(error);
  }
  return page;
}
