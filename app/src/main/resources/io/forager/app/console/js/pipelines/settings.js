// Creating and editing a pipeline, and its source files.
import { KINDS, principalPicker } from '../admin/directory.js';
import { get, path, post, send } from '../core/api.js';
import { h } from '../core/dom.js';
import { go, href } from '../core/routes.js';
import { me } from '../core/session.js';
import { codeEditor } from '../sql/code-editor.js';
import { loadKeywords } from '../sql/highlight.js';
import { button, field, form, input, submitButton } from '../ui/controls.js';
import { pageHeader } from '../ui/layout.js';
import { toast } from '../ui/states.js';
import { triggerFields } from './trigger.js';

const EXAMPLE = `CREATE OR REFRESH STREAMING TABLE orders
  (CONSTRAINT has_id EXPECT (id IS NOT NULL) ON VIOLATION DROP ROW)
AS SELECT * FROM STREAM raw.orders;

CREATE OR REFRESH MATERIALIZED VIEW daily
AS SELECT day, count(*) AS orders FROM orders GROUP BY day;`;

const base64 = (text) => btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(''));

/** Values that have not been edited stay exactly as they are, line breaks and all. */
function configurationField(configuration) {
  const line = ([key, value]) => `${key}=${value.replaceAll('\n', ' ')}`;
  const original = new Map(Object.entries(configuration).map((entry) => [line(entry).trim(), entry]));
  const area = h('textarea', { rows: 3, spellcheck: 'false', wrap: 'off' }, [...original.keys()].join('\n'));
  const parse = (text) => {
    const at = text.indexOf('=');
    if (at < 1) throw new Error(`This line of the configuration is not key=value: ${text}`);
    return [text.slice(0, at).trim(), text.slice(at + 1).trim()];
  };
  return {
    element: field('Configuration', area, 'One key=value a line. A value may be {{secrets/scope/key}}.'),
    value: () => Object.fromEntries(area.value.split('\n').map((each) => each.trim()).filter(Boolean).map((each) => original.get(each) ?? parse(each))),
  };
}

/** A file with no `path` is new, and gets one in its author's folder. */
function sourceField(file) {
  const editor = codeEditor('SQL source', file.text);
  const shown = editor.area.value;
  editor.area.placeholder = EXAMPLE;
  editor.area.required = true;
  const location = file.path ?? `/Users/${me.name}/pipelines/${Date.now().toString(36)}.sql`;
  return {
    element: field('SQL source', editor.element, `Kept as ${location}`),
    warning: file.hasChanged && h('p.notice', `${location} has changed since this pipeline was saved. Read it: saving makes the pipeline run this text.`),
    location,
    async save() {
      if (file.path && editor.area.value === shown) return;
      await post('api/2.0/workspace/import', { path: location, content: base64(editor.area.value), format: 'AUTO', overwrite: true });
    },
  };
}

/** Saving copies the files anew, so the form shows them as they are now, if the user may read them. */
async function asItIsNow(copy) {
  try {
    const { content } = await get('api/2.0/workspace/export', { path: copy.path });
    const text = new TextDecoder().decode(Uint8Array.from(atob(content), (character) => character.charCodeAt(0)));
    return { path: copy.path, text, hasChanged: text !== copy.text };
  } catch (error) {
    if (error.status !== 403 && error.status !== 404) throw error;
    return copy;
  }
}

async function load(id) {
  if (!id) return { spec: { catalog: 'main' }, files: [{ text: '' }] };
  const [pipeline, { files }] = await Promise.all([get(path`api/2.0/pipelines/${id}`), get(path`console/pipelines/${id}/sources`)]);
  return { ...pipeline, files: await Promise.all(files.map(asItIsNow)) };
}

export async function settingsPage(id) {
  const [pipeline, runAs] = await Promise.all([load(id), principalPicker([KINDS.user, KINDS.service], {}), loadKeywords()]);
  const { spec } = pipeline;
  const name = input({ value: spec.name, required: true });
  const catalog = input({ value: spec.catalog ?? 'hive', required: true });
  const schema = input({ value: spec.schema ?? spec.target ?? (id && 'default'), required: true });
  const trigger = triggerFields(spec);
  const configuration = configurationField(spec.configuration ?? {});
  const sources = pipeline.files.map(sourceField);
  const firstRunAs = Object.values(pipeline.run_as ?? {})[0] ?? '';
  runAs.box.value = firstRunAs;
  runAs.box.placeholder = pipeline.run_as_user_name ?? me.name;
  const leave = () => (id ? go('pipelines', id) : go('pipelines'));

  function settings() {
    const chosen = ![firstRunAs, ''].includes(runAs.box.value.trim()) && runAs.chosen();
    return {
      ...spec,
      ...trigger.value(),
      name: name.value.trim(),
      catalog: catalog.value.trim(),
      schema: schema.value.trim(),
      target: undefined,
      configuration: configuration.value(),
      libraries: spec.libraries ?? sources.map((source) => ({ file: { path: source.location } })),
      run_as: chosen ? { [chosen.kind.who]: chosen.name } : undefined,
    };
  }

  async function create() {
    const body = settings();
    await sources[0].save();
    go('pipelines', (await post('api/2.0/pipelines', body)).pipeline_id);
  }

  // Saving a file updates the pipelines that name it, so the settings, which may be refused as stale, go first.
  async function edit() {
    const url = path`api/2.0/pipelines/${id}`;
    await send('PUT', url, { ...settings(), expected_last_modified: pipeline.last_modified });
    try {
      for (const source of sources) await source.save();
    } finally {
      pipeline.last_modified = (await get(url)).last_modified;
    }
    toast('Pipeline saved');
    leave();
  }

  const trail = [['Jobs & Pipelines', href('pipelines')], ...(id ? [[spec.name, href('pipelines', id)]] : [])];
  return h('div.page',
    pageHeader({ title: id ? 'Edit pipeline' : 'Create pipeline', trail }),
    form(id ? edit : create,
      h('div.form-columns',
        h('div.card',
          field('Name', name),
          h('div.field-row', field('Catalog', catalog), field('Schema', schema)),
          field('Run as', runAs.element, 'Updates have only this identity’s privileges. A service principal is best.'),
          trigger.elements,
          configuration.element),
        h('div.card', sources.map((source) => [source.warning, source.element]),
          spec.libraries?.some((library) => library.glob) && h('p.notice', 'Saving also takes in any new file that a glob of this pipeline matches.'))),
      [button('Cancel', leave), submitButton(id ? 'Save' : 'Create')]));
}
