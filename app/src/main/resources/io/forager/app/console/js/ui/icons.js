import { svg } from '../core/dom.js';

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Strokes on a grid of 24. */
const PATHS = {
  alert: `${ring(12, 12, 9)}M12 7.5v5.5M12 16.5v.1`,
  bot: 'M5 9h14v10H5zM12 9V5h-2M9.5 13v1.5M14.5 13v1.5M2 13v3M22 13v3',
  catalog: 'M12 3l9 4.5-9 4.5-9-4.5zM3 12l9 4.5 9-4.5M3 16.5L12 21l9-4.5',
  check: `${ring(12, 12, 9)}M8 12.3l2.8 2.7 5.2-5.6`,
  chevron: 'M9.5 6l6 6-6 6',
  close: 'M6 6l12 12M18 6L6 18',
  download: 'M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14',
  edit: 'M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5',
  exit: 'M10 4H5v16h5M10 12h10M16 8l4 4-4 4',
  folder: 'M3 6h6l2 2.5h10V19H3z',
  group: `${ring(9, 8, 3.5)}M2.5 20c0-8 13-8 13 0M16 4.7a3.5 3.5 0 0 1 0 6.6M18 14.5c2 .8 3.5 2.5 3.5 5.5`,
  key: `${ring(8, 15.5, 4.5)}M11.3 12.3L20 3.5M16.5 7l3 3`,
  lock: 'M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3',
  minus: 'M5 12h14',
  pipeline: 'M3 4h6v6H3zM15 14h6v6h-6zM9 7h5a4 4 0 0 1 4 4v3M6 10v3a4 4 0 0 0 4 4h5',
  play: 'M7 4.5v15L19 12z',
  plus: 'M12 5v14M5 12h14',
  refresh: 'M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 3.5v5h-5',
  schema: 'M4 6c0-4 16-4 16 0s-16 4-16 0v12c0 4 16 4 16 0V6M4 12c0 4 16 4 16 0',
  search: `${ring(11, 11, 6.5)}M16 16l4.5 4.5`,
  share: `${ring(9, 8, 3.5)}M2.5 20c0-8 13-8 13 0M19 7v6M16 10h6`,
  shield: 'M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6zM8.8 12l2.2 2.2 4.2-4.4',
  stop: 'M6 6h12v12H6z',
  stream: 'M3 7c3-3 6 3 9 0s6 3 9 0M3 12c3-3 6 3 9 0s6 3 9 0M3 17c3-3 6 3 9 0s6 3 9 0',
  table: 'M3.5 5h17v14h-17zM3.5 10h17M9.5 10v9',
  terminal: 'M3 5h18v14H3zM7 9.5l3 2.5-3 2.5M12.5 15H17',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  user: `${ring(12, 8, 4)}M4.5 20.5c0-8 15-8 15 0`,
  view: `M2 12c5-9 15-9 20 0-5 9-15 9-20 0${ring(12, 12, 2.5)}`,
};

export const icon = (name) => svg('svg.icon', { viewBox: '0 0 24 24', 'aria-hidden': 'true' }, svg('path', { d: PATHS[name] }));
