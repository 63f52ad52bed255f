// The Share dialog. Nothing changes until Save.
import { KINDS, principalPicker } from '../admin/directory.js';
import { get, path, send } from '../core/api.js';
import { fill, h } from '../core/dom.js';
import { button, field, iconButton, select } from '../ui/controls.js';
import { formDialog } from '../ui/dialog.js';
import { named } from '../ui/layout.js';
import { failure, toast } from '../ui/states.js';
import { actionColumn, table } from '../ui/table.js';

/** Each includes those before it. */
export const LEVELS = { CAN_VIEW: 'Can View', CAN_RUN: 'Can Run', CAN_MANAGE: 'Can Manage', IS_OWNER: 'Is Owner' };

const CHOICES = Object.entries(LEVELS);

function entriesOf(list) {
  return list.flatMap((item) => {
    const kind = Object.values(KINDS).find((each) => item[each.who]);
    return item.all_permissions.map((held) => ({ kind, name: item[kind.who], level: held.permission_level, inherited: held.inherited }));
  });
}

export async function shareDialog(id, pipelineName, onSaved) {
  const url = path`api/2.0/permissions/pipelines/${id}`;
  const [permissions, picker] = await Promise.all([get(url), principalPicker(undefined, { placeholder: 'User, group or service principal' })]);
  let entries = entriesOf(permissions.access_control_list);
  const owner = () => entries.find((entry) => entry.level === 'IS_OWNER');
  const firstOwner = owner();
  const level = select(CHOICES, 'CAN_VIEW');
  const [list, problem] = [h('div.contents'), h('div.contents')];

  /** There is one owner, so the old one goes on as a manager. */
  function assign(entry, chosen) {
    if (chosen === 'IS_OWNER' && owner()) owner().level = 'CAN_MANAGE';
    entry.level = chosen;
  }

  function addChosen() {
    const { kind, name } = picker.chosen();
    if (!entries.some((entry) => entry.name === name && !entry.inherited)) entries.push({ kind, name });
    assign(entries.find((entry) => entry.name === name && !entry.inherited), level.value);
    picker.box.value = '';
    draw();
  }

  function add() {
    try {
      addChosen();
    } catch (error) {
      fill(problem, failure(error));
    }
    picker.box.focus();
  }

  function levelCell(entry, index) {
    if (entry.inherited) return h('span.muted', `${LEVELS[entry.level]} (inherited)`);
    const onchange = (event) => {
      assign(entry, event.target.value);
      draw();
      list.querySelector(`[data-row="${index}"]`).focus();
    };
    return select(CHOICES, entry.level, { 'aria-label': `Permission of ${entry.name}`, 'data-row': index, onchange });
  }

  const removeCell = (entry) => !entry.inherited && entry !== owner() && iconButton('close', `Remove ${entry.name}`, () => {
    entries = entries.filter((other) => other !== entry);
    draw();
    picker.box.focus();
  });

  function draw() {
    fill(problem, owner() !== firstOwner && h('p.notice',
      'Changing the owner takes a caller who is both workspace admin and metastore admin. Unless a run-as identity is set, updates then run as the new owner.'));
    fill(list, table('Permissions', [
      { title: 'Name', cell: (entry) => named(entry.kind.icon, entry.name), class: 'prose' },
      { title: 'Permission', cell: levelCell, class: 'control' },
      actionColumn(removeCell),
    ], entries));
  }

  async function save() {
    if (picker.box.value.trim()) addChosen();
    if (firstOwner && !owner()) throw new Error('A pipeline needs an owner. Give someone Is Owner.');
    const own = entries.filter((entry) => !entry.inherited);
    await send('PUT', url, { access_control_list: own.map((entry) => ({ [entry.kind.who]: entry.name, permission_level: entry.level })) });
    toast('Permissions saved');
    await onSaved();
  }

  picker.box.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    add();
  });
  draw();
  formDialog({
    title: `Share ${pipelineName}`,
    fields: [
      h('div.field-row', field('Principal', picker.element), field('Level', level), button('Add', add)),
      list,
      problem,
      h('small.muted', 'No level gives the right to read the datasets. Grant that in the Catalog.'),
    ],
    action: 'Save',
    submit: save,
  });
}
