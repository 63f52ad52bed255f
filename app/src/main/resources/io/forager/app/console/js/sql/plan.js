// Draws the lines of EXPLAIN as a graph. Each step stands above the steps that feed it, indented by two.
import { fill, h } from '../core/dom.js';
import { button } from '../ui/controls.js';
import { infoDialog } from '../ui/dialog.js';
import { card, graph } from '../ui/graph.js';
import { toolbar } from '../ui/layout.js';
import { loading } from '../ui/states.js';

const STEP = /^(?<indent> *)(?<name>Join \S+|Union all|Before that|\S+),? ?(?<detail>.*?)(?: {2}\((?<meter>\d+ rows, [^()]*)\))?$/s;
const TOTAL = /^\d+ rows; planned/;
const EXPLAIN = /^explain\s+(analyze\s)?/i;

export const isExplain = (statement) => EXPLAIN.test(statement.text);

/** The prefix has a line of its own, so that errors keep their places. */
export function explained(statement, analyze) {
  if (isExplain(statement) && !analyze) return statement;
  const prefix = analyze ? 'EXPLAIN ANALYZE' : 'EXPLAIN';
  const text = `${prefix}\n${' '.repeat(statement.column - 1)}${statement.text.replace(EXPLAIN, '')}`;
  return { text, line: statement.line - 1, column: 1 };
}

function steps(lines) {
  const ancestors = [];
  return lines.map((line, id) => {
    const { indent, name, detail, meter } = STEP.exec(line).groups;
    const node = {
      id,
      inputs: [],
      card: card({
        icon: name === 'Scan' ? 'table' : null,
        kind: name,
        detail,
        mark: meter && h('span.meter', meter.split(';')[0]),
        tone: name === 'Scan' ? 'step good' : 'step',
        onclick: () => infoDialog(name, h('pre.code.wrapped', line.trim())),
      }),
    };
    ancestors.length = indent.length / 2;
    ancestors.at(-1)?.inputs.push(id);
    ancestors.push(node);
    return node;
  });
}

export function planPanel(session, statement, result) {
  const panel = h('div.contents');
  const draw = async (load) => {
    const lines = (await load()).rows.map(([line]) => line);
    const total = TOTAL.test(lines.at(-1)) ? lines.pop() : null;
    return [
      toolbar(
        h('span.muted', total ?? 'Rows flow upward. Choose a step to read all of it.'),
        button('Measure each step', () => show(() => session.run(explained(statement, true))), { title: 'Runs the query again' })),
      graph('Query plan', steps(lines), { upward: true }),
    ];
  };
  const show = (load) => fill(panel, loading(() => draw(load)));
  return show(() => (isExplain(statement) ? result : session.run(explained(statement, false))));
}
